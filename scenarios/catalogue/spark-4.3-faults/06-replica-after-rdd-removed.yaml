about: A task that still runs when its RDD is unpersisted leaves a replica listed for good.
given:
  - {type: executor-registered, executor: A, host: hA}
channels:
  job:
    - {type: rdd-removed, rdd: 3}
  task:
    - {type: replica-reported, rdd: 3, partition: 0, executor: A}
expect:
  spark-4.2: [leak]
  spark-4.3: [leak]
  strict:
    findings: []
    blocks: [{rdd: 3, partition: 0, executors: []}]
  strict with ignoreLateReports=false: [leak]
