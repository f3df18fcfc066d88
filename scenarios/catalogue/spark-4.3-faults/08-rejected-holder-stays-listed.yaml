about: >
  A holder reports other content for a sealed block. It is asked to evict that, and stays listed.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: replica-reported, rdd: 3, partition: 0, executor: A, checksum: 111}
channels:
  job:
    - {type: rdd-sealed, rdd: 3}
  task:
    - {type: replica-reported, rdd: 3, partition: 0, executor: A, checksum: 222}
expect:
  spark-4.2: [version-switch]
  spark-4.3: [version-switch]
  strict: []
