about: >
  A straggler from a cleared stage attempt must not complete the new one. Spark's scheduler
  screens it out; its tracker, which the presets follow, would not.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: shuffle-registered, shuffle: 0, maps: 2, reducers: 1}
  - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 10, executor: A}
channels:
  scheduler:
    - {type: shuffle-cleared, shuffle: 0, firstMapId: 20}
    - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 20, executor: A}
  straggler:
    - {type: output-registered, shuffle: 0, mapIndex: 1, mapId: 11, executor: B}
expect:
  spark-4.2: [stale-output]
  spark-4.3: [stale-output]
  strict:
    findings: []
    outputs:
      - {shuffle: 0, mapIndex: 0, mapId: 20, executor: A}
      - {shuffle: 0, mapIndex: 1}
