about: >
  A partition with no replica at the seal gets no seal, so two different late copies are both
  listed.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
channels:
  job:
    - {type: rdd-sealed, rdd: 3}
  task-A:
    - {type: replica-reported, rdd: 3, partition: 0, executor: A, checksum: 111}
  task-B:
    - {type: replica-reported, rdd: 3, partition: 0, executor: B, checksum: 222}
expect:
  spark-4.2: [version-switch]
  spark-4.3: [version-switch]
  strict: []
  strict with sealLateBlocks=false: [version-switch]
