about: Executor A hands its output to B and leaves (SPARK-57994).
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: shuffle-registered, shuffle: 0, maps: 1, reducers: 1}
  - {type: executor-decommissioning, executor: A}
channels:
  scheduler:
    - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 17, executor: A}
    - {type: executor-removed, executor: A}
  peer:
    - {type: output-relocated, shuffle: 0, mapId: 17, executor: B}
expect:
  spark-3.5: [lost-output]
  spark-4.2:
    findings: [lost-output]
    orders: 3
    failing: 1
  spark-4.3:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0, mapId: 17, executor: B}]
  spark-4.3 with bufferRacingMigrations=false: [lost-output]
  strict:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0, mapId: 17, executor: B}]
  strict with bufferRacingMigrations=false: [lost-output]
