about: A lost executor still reports a replica. It must not be listed.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: replica-reported, rdd: 3, partition: 0, executor: A}
channels:
  master:
    - {type: executor-removed, executor: A}
  task:
    - {type: replica-reported, rdd: 3, partition: 0, executor: A}
expect:
  spark-4.2:
    findings: []
    blocks: [{rdd: 3, partition: 0, executors: []}]
  spark-4.3:
    findings: []
    blocks: [{rdd: 3, partition: 0, executors: []}]
  strict:
    findings: []
    blocks: [{rdd: 3, partition: 0, executors: []}]
