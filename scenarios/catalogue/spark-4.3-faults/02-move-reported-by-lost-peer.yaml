about: B's report arrives after its removal, and moves a good output to a dead executor.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: shuffle-registered, shuffle: 0, maps: 1, reducers: 1}
  - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 7, executor: A}
channels:
  scheduler:
    - {type: executor-removed, executor: B}
  peer:
    - {type: output-relocated, shuffle: 0, mapId: 7, executor: B, from: A}
expect:
  spark-4.2: [dead-location]
  spark-4.3: [dead-location]
  strict:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0, mapId: 7, executor: A}]
