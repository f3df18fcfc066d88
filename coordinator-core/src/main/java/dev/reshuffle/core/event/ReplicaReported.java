package dev.reshuffle.core.event;

import io.vavr.control.Option;

/**
 * An executor holds a replica of a cached block.
 *
 * @param rdd the RDD of the block
 * @param partition the partition of the block
 * @param executor the holder
 * @param checksum the checksum of its content
 */
public record ReplicaReported(int rdd, int partition, String executor, Option<Long> checksum)
    implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public ReplicaReported {
    Fields.atLeast(0, "rdd", rdd);
    Fields.atLeast(0, "partition", partition);
    Fields.name("executor", executor);
    Fields.present("checksum", checksum);
  }

  /** A replica without a checksum. */
  public ReplicaReported(int rdd, int partition, String executor) {
    this(rdd, partition, executor, Option.none());
  }

  /** A replica with a checksum. */
  public ReplicaReported(int rdd, int partition, String executor, long checksum) {
    this(rdd, partition, executor, Option.some(checksum));
  }

  @Override
  public EventType type() {
    return EventType.REPLICA_REPORTED;
  }
}
