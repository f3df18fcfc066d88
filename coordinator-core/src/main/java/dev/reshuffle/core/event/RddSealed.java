package dev.reshuffle.core.event;

import io.vavr.collection.SortedMap;
import io.vavr.collection.TreeMap;

/**
 * A checkpoint fixes the content of each block of an RDD.
 *
 * @param rdd its id
 * @param checksums the winning checksum by partition, where the source knows it
 */
public record RddSealed(int rdd, SortedMap<Integer, Long> checksums) implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public RddSealed {
    Fields.atLeast(0, "rdd", rdd);
    Fields.partitions("checksums", checksums);
  }

  /** A seal whose checksums the listed replicas decide by vote. */
  public RddSealed(int rdd) {
    this(rdd, TreeMap.empty());
  }

  @Override
  public EventType type() {
    return EventType.RDD_SEALED;
  }
}
