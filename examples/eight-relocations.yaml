about: Eight outputs migrate, each reported on a channel of its own, and their origin leaves.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: shuffle-registered, shuffle: 0, maps: 8, reducers: 1}
channels:
  scheduler:
    - {type: output-registered, shuffle: 0, mapIndex: 0, mapId: 10, executor: A}
    - {type: output-registered, shuffle: 0, mapIndex: 1, mapId: 11, executor: A}
    - {type: output-registered, shuffle: 0, mapIndex: 2, mapId: 12, executor: A}
    - {type: output-registered, shuffle: 0, mapIndex: 3, mapId: 13, executor: A}
    - {type: output-registered, shuffle: 0, mapIndex: 4, mapId: 14, executor: A}
    - {type: output-registered, shuffle: 0, mapIndex: 5, mapId: 15, executor: A}
    - {type: output-registered, shuffle: 0, mapIndex: 6, mapId: 16, executor: A}
    - {type: output-registered, shuffle: 0, mapIndex: 7, mapId: 17, executor: A}
    - {type: executor-removed, executor: A}
  peer-0:
    - {type: output-relocated, shuffle: 0, mapId: 10, executor: B}
  peer-1:
    - {type: output-relocated, shuffle: 0, mapId: 11, executor: B}
  peer-2:
    - {type: output-relocated, shuffle: 0, mapId: 12, executor: B}
  peer-3:
    - {type: output-relocated, shuffle: 0, mapId: 13, executor: B}
  peer-4:
    - {type: output-relocated, shuffle: 0, mapId: 14, executor: B}
  peer-5:
    - {type: output-relocated, shuffle: 0, mapId: 15, executor: B}
  peer-6:
    - {type: output-relocated, shuffle: 0, mapId: 16, executor: B}
  peer-7:
    - {type: output-relocated, shuffle: 0, mapId: 17, executor: B}
expect:
  spark-4.2:
    findings: [lost-output]
    orders: 980179200
  spark-4.3: []
  strict: []
