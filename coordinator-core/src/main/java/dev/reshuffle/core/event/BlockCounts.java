package dev.reshuffle.core.event;

import io.vavr.collection.SortedMap;
import io.vavr.collection.TreeMap;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How many shuffle blocks one task attempt wrote to each partition. */
public final class BlockCounts {
  private final SortedMap<Integer, Integer> counts;

  private BlockCounts(SortedMap<Integer, Integer> counts) {
    this.counts = counts;
  }

  /**
   * The given counts by partition. A count of 0 is the same as none.
   *
   * @throws MalformedEventException if a partition or a count is negative
   */
  public static BlockCounts of(Map<Integer, Integer> byPartition) {
    byPartition.forEach(
        (partition, count) -> Fields.atLeast(0, "counts", Math.min(partition, count)));
    return new BlockCounts(TreeMap.ofAll(byPartition).filterValues(count -> count > 0));
  }

  /**
   * Reads what {@link #pack} wrote, from the buffer's position on.
   *
   * @throws IllegalArgumentException if the bytes are not packed counts
   * @throws java.nio.BufferUnderflowException if they end too early
   */
  public static BlockCounts unpack(ByteBuffer from) {
    Map<Integer, Integer> counts = new java.util.TreeMap<>();
    for (int left = from.getInt(); left > 0; left--) {
      counts.put(from.getInt(), from.getInt());
    }
    return of(counts);
  }

  /** The counts above 0, by partition. */
  public SortedMap<Integer, Integer> toMap() {
    return counts;
  }

  /** How many bytes {@link #pack} writes. */
  public int packedLength() {
    return Integer.BYTES * (1 + 2 * counts.size());
  }

  /** Writes the stored form of these counts, which never changes, at the buffer's position. */
  public void pack(ByteBuffer into) {
    into.putInt(counts.size());
    counts.forEach((partition, count) -> into.putInt(partition).putInt(count));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BlockCounts that && counts.equals(that.counts);
  }

  @Override
  public int hashCode() {
    return counts.hashCode();
  }
}
