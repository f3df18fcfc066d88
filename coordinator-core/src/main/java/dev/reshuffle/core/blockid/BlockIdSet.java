package dev.reshuffle.core.blockid;

import io.vavr.collection.Iterator;

/** An immutable set of block ids. It may stand for far more ids than would fit in memory. */
public interface BlockIdSet extends Iterable<BlockId> {
  /** Whether the id is in the set. */
  boolean contains(BlockId id);

  /** The number of ids. */
  long size();

  /** Whether there is no id. */
  default boolean isEmpty() {
    return size() == 0;
  }

  /** The ids, made as they are asked for, by partition, then map, then sequence number. */
  @Override
  Iterator<BlockId> iterator();
}
