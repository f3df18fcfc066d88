about: >
  The last replica of a sealed block goes with its executor, while an old task reports other
  content (SPARK-58107). Only a seal that outlives the replica keeps that out.
given:
  - {type: executor-registered, executor: A, host: hA}
  - {type: executor-registered, executor: B, host: hB}
  - {type: replica-reported, rdd: 3, partition: 0, executor: A, checksum: 111}
  - {type: rdd-sealed, rdd: 3}
channels:
  holder:
    - {type: executor-removed, executor: A}
  straggler:
    - {type: replica-reported, rdd: 3, partition: 0, executor: B, checksum: 222}
expect:
  spark-4.2: [version-switch]
  spark-4.3:
    findings: []
    blocks: [{rdd: 3, partition: 0, executors: []}]
  spark-4.3 with sealTombstones=false:
    findings: [version-switch]
    orders: 2
    failing: 1
  strict:
    findings: []
    blocks: [{rdd: 3, partition: 0, executors: []}]
  strict with sealTombstones=false: [version-switch]
  strict with verifyChecksum=false: [version-switch]
