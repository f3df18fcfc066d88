package dev.reshuffle.core.event;

/**
 * An executor no longer holds a cached block: a report with an invalid storage level.
 *
 * @param rdd the RDD of the block
 * @param partition the partition of the block
 * @param executor the former holder
 */
public record ReplicaDropped(int rdd, int partition, String executor) implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public ReplicaDropped {
    Fields.atLeast(0, "rdd", rdd);
    Fields.atLeast(0, "partition", partition);
    Fields.name("executor", executor);
  }

  @Override
  public EventType type() {
    return EventType.REPLICA_DROPPED;
  }
}
