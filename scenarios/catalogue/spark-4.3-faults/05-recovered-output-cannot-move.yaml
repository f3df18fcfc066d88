about: >
  If A's removal overtakes B's report, the output is recovered at B but no longer tracked. Its
  move to C is missed, and removing B loses it.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: executor-registered, executor: C, host: hC}
  - {type: shuffle-registered, shuffle: 0, maps: 1, reducers: 1}
  - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 7, executor: A}
channels:
  scheduler:
    - {type: executor-removed, executor: A}
  peer:
    - {type: output-relocated, shuffle: 0, mapId: 7, executor: B, from: A}
then:
  - {type: output-relocated, shuffle: 0, mapId: 7, executor: C, from: B}
  - {type: executor-removed, executor: B}
expect:
  spark-4.2: [lost-output]
  spark-4.3: [lost-output]
  strict:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0, mapId: 7, executor: C}]
  strict with trackRecoveredOutputs=false: [lost-output]
