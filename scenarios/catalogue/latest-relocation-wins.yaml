about: Two relocations may both overtake the registration. The later one decides.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: executor-registered, executor: C, host: hC}
  - {type: shuffle-registered, shuffle: 0, maps: 1, reducers: 1}
channels:
  scheduler:
    - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 17, executor: A}
  peers:
    - {type: output-relocated, shuffle: 0, mapId: 17, executor: B}
    - {type: output-relocated, shuffle: 0, mapId: 17, executor: C}
expect:
  spark-4.3:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0, mapId: 17, executor: C}]
  strict:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0, mapId: 17, executor: C}]
