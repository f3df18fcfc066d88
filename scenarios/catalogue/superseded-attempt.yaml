about: >
  A relocation of a replaced attempt must not move the attempt that replaced it (SPARK-48394).
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: executor-registered, executor: C, host: hC}
  - {type: shuffle-registered, shuffle: 0, maps: 1, reducers: 1}
channels:
  scheduler:
    - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 10, executor: A}
    - {type: executor-removed, executor: A}
    - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 20, executor: B}
  peer:
    - {type: output-relocated, shuffle: 0, mapId: 10, executor: C}
expect:
  spark-4.2:
    findings: [lost-output]
    outputs: [{shuffle: 0, mapIndex: 0, mapId: 20, executor: B}]
  spark-4.3:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0, mapId: 20, executor: B}]
  strict:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0, mapId: 20, executor: B}]
