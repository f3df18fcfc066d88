about: >
  Two attempts cache different bytes for one checkpoint block. After the sealed replica is lost,
  only its content is admitted again.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: executor-registered, executor: C, host: hC}
  - {type: replica-reported, rdd: 3, partition: 0, executor: A, checksum: 1}
channels:
  job:
    - {type: rdd-sealed, rdd: 3, checksums: {0: 1}, id: sealed}
  master:
    - {type: executor-removed, executor: A, after: [sealed]}
  task-B:
    - {type: replica-reported, rdd: 3, partition: 0, executor: B, checksum: 2}
  task-C:
    - {type: replica-reported, rdd: 3, partition: 0, executor: C, checksum: 2, after: [sealed]}
    - {type: replica-reported, rdd: 3, partition: 0, executor: C, checksum: 1}
expect:
  spark-4.2: [version-switch]
  spark-4.3:
    findings: []
    blocks: [{rdd: 3, partition: 0, executors: [C]}]
  strict:
    findings: []
    blocks: [{rdd: 3, partition: 0, executors: [C]}]
