about: When an executor leaves, only the map whose output had not moved is missing.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: shuffle-registered, shuffle: 0, maps: 2, reducers: 1}
  - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 10, executor: A}
  - {type: output-registered, shuffle: 0, mapIndex: 1, mapId: 11, executor: A}
  - {type: executor-decommissioning, executor: A}
channels:
  scheduler:
    - {type: executor-removed, executor: A}
  peer:
    - {type: output-relocated, shuffle: 0, mapId: 10, executor: B}
expect:
  spark-4.2:
    findings: []
    outputs:
      - {shuffle: 0, mapIndex: 0, mapId: 10, executor: B}
      - {shuffle: 0, mapIndex: 1}
  spark-4.3:
    findings: []
    outputs:
      - {shuffle: 0, mapIndex: 0, mapId: 10, executor: B}
      - {shuffle: 0, mapIndex: 1}
  strict:
    findings: []
    outputs:
      - {shuffle: 0, mapIndex: 0, mapId: 10, executor: B}
      - {shuffle: 0, mapIndex: 1}
