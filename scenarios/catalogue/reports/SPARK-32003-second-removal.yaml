about: >
  An executor's blocks and its shuffle files go separately. The second removal is no duplicate.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: shuffle-registered, shuffle: 0, maps: 2, reducers: 1}
  - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 10, executor: A}
  - {type: output-registered, shuffle: 0, mapIndex: 1, mapId: 11, executor: A}
channels:
  master:
    - {type: executor-removed, executor: A, scope: blocks}
  scheduler:
    - {type: output-unregistered, shuffle: 0, mapIndex: 0, executor: A}
    - {type: executor-removed, executor: A, scope: outputs}
expect:
  spark-4.2:
    findings: []
    outputs:
      - {shuffle: 0, mapIndex: 0}
      - {shuffle: 0, mapIndex: 1}
  spark-4.3:
    findings: []
    outputs:
      - {shuffle: 0, mapIndex: 0}
      - {shuffle: 0, mapIndex: 1}
  strict:
    findings: []
    outputs:
      - {shuffle: 0, mapIndex: 0}
      - {shuffle: 0, mapIndex: 1}
