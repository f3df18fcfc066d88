about: >
  A replica without a checksum is refused after the seal, but stays listed if it was there before.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: replica-reported, rdd: 3, partition: 0, executor: A, checksum: 111}
channels:
  job:
    - {type: rdd-sealed, rdd: 3}
  task:
    - {type: replica-reported, rdd: 3, partition: 0, executor: B}
expect:
  spark-4.2: [version-switch]
  spark-4.3: [version-switch]
  strict:
    findings: []
    blocks: [{rdd: 3, partition: 0, executors: [A]}]
  strict with unlistUnverifiedReplicas=false: [version-switch]
