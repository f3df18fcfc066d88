package dev.reshuffle.core.blockid;

import java.util.HashMap;
import java.util.Map;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** A growing set of block ids: a bitmap of (map index, sequence number) for each partition. */
final class SeenBlocks {
  private final Map<Integer, Roaring64NavigableMap> byPartition = new HashMap<>();
  private long size;

  boolean contains(BlockId id) {
    Roaring64NavigableMap seen = byPartition.get(id.partitionId());
    return seen != null && seen.contains(bit(id));
  }

  /** Adds an id that is not in the set. */
  void add(BlockId id) {
    bitmapOf(id.partitionId()).addLong(bit(id));
    size++;
  }

  long size() {
    return size;
  }

  SeenBlocks copy() {
    SeenBlocks copy = new SeenBlocks();
    byPartition.forEach((partition, seen) -> copy.bitmapOf(partition).or(seen));
    copy.size = size;
    return copy;
  }

  private Roaring64NavigableMap bitmapOf(int partition) {
    return byPartition.computeIfAbsent(partition, unused -> new Roaring64NavigableMap());
  }

  /** The map goes in the low half: many maps write a few blocks each, so their bits are dense. */
  private static long bit(BlockId id) {
    return (long) id.sequenceNo() << 32 | id.mapIndex();
  }
}
