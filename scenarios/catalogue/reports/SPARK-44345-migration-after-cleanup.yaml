about: A migration that ends after its shuffle's cleanup leaves nothing behind.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: shuffle-registered, shuffle: 0, maps: 1, reducers: 1}
  - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 10, executor: A}
channels:
  cleaner:
    - {type: shuffle-removed, shuffle: 0}
  peer:
    - {type: output-relocated, shuffle: 0, mapId: 10, executor: B}
expect:
  spark-4.2:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0}]
  spark-4.3:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0}]
  strict:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0}]
