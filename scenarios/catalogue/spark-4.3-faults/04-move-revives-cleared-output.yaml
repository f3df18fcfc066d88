about: >
  A clear means that every map must run again, but a late relocation brings an old output back.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: shuffle-registered, shuffle: 0, maps: 1, reducers: 1}
  - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 7, executor: A}
channels:
  scheduler:
    - {type: shuffle-cleared, shuffle: 0}
  peer:
    - {type: output-relocated, shuffle: 0, mapId: 7, executor: B, from: A}
expect:
  spark-4.2: [stale-output]
  spark-4.3: [stale-output]
  strict:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0}]
  strict with voidClearedAttempts=false: [stale-output]
