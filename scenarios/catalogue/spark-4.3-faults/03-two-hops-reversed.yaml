about: A file goes from A to B to C. If B's report comes last, removing B loses the output.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: executor-registered, executor: C, host: hC}
  - {type: shuffle-registered, shuffle: 0, maps: 1, reducers: 1}
  - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 7, executor: A}
channels:
  peer-B:
    - {type: output-relocated, shuffle: 0, mapId: 7, executor: B, from: A}
  peer-C:
    - {type: output-relocated, shuffle: 0, mapId: 7, executor: C, from: B}
then:
  - {type: executor-removed, executor: B}
expect:
  spark-4.2: [lost-output]
  spark-4.3: [lost-output]
  strict:
    findings: []
    outputs: [{shuffle: 0, mapIndex: 0, mapId: 7, executor: C}]
  strict with rememberCopies=false: [lost-output]
