about: A reducer fails on the address that an output has left. The new address must stay.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: shuffle-registered, shuffle: 0, maps: 1, reducers: 1}
  - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 10, executor: A}
channels:
  scheduler:
    - {type: executor-removed, executor: A}
    - {type: output-unregistered, shuffle: 0, mapIndex: 0, executor: A}
  peer:
    - {type: output-relocated, shuffle: 0, mapId: 10, executor: B}
expect:
  spark-4.2:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0, mapId: 10, executor: B}]
  spark-4.3:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0, mapId: 10, executor: B}]
  strict:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0, mapId: 10, executor: B}]
