about: >
  A relocation to B waits for its registration, and B dies meanwhile. The registration is then
  redirected to the dead executor.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: shuffle-registered, shuffle: 0, maps: 1, reducers: 1}
channels:
  scheduler:
    - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 7, executor: A}
  peer:
    - {type: output-relocated, shuffle: 0, mapId: 7, executor: B, from: A, id: moved}
  loss:
    - {type: executor-removed, executor: B, after: [moved]}
expect:
  spark-4.2: []
  spark-4.3: [dead-location]
  strict:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0, mapId: 7, executor: A}]
  strict with trackDeadExecutors=false: [dead-location]
