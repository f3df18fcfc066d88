about: Losing a host loses the outputs of all its executors, and none that have left it.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: executor-registered, executor: D, host: hA}
  - {type: shuffle-registered, shuffle: 0, maps: 2, reducers: 1}
  - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 10, executor: A}
  - {type: output-registered, shuffle: 0, mapIndex: 1, mapId: 11, executor: D}
channels:
  scheduler:
    - {type: host-removed, host: hA}
  peer:
    - {type: output-relocated, shuffle: 0, mapId: 11, executor: B}
expect:
  spark-4.2:
    findings: []
    outputs:
      - {shuffle: 0, mapIndex: 0}
      - {shuffle: 0, mapIndex: 1, mapId: 11, executor: B}
  spark-4.3:
    findings: []
    outputs:
      - {shuffle: 0, mapIndex: 0}
      - {shuffle: 0, mapIndex: 1, mapId: 11, executor: B}
  strict:
    findings: []
    outputs:
      - {shuffle: 0, mapIndex: 0}
      - {shuffle: 0, mapIndex: 1, mapId: 11, executor: B}
