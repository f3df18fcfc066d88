package dev.reshuffle.core.query;

import io.vavr.collection.Seq;
import io.vavr.collection.SortedMap;

/** What to fetch from where. It is immutable, and equal to another with the same blocks. */
public interface MapSizes {

  /** Receives the fields of a {@link ShuffleBlock}, and where it is. */
  @FunctionalInterface
  interface BlockConsumer {
    /** Takes one block. */
    void accept(String executor, int mapIndex, long mapId, int reducer, long size);
  }

  /**
   * Each executor's blocks, by map index and then reducer; none has no blocks. Every call builds
   * this anew, with an object for each block.
   */
  SortedMap<String, Seq<ShuffleBlock>> byExecutor();

  /** Visits the blocks in the order of {@link #byExecutor}, and builds nothing. */
  void forEach(BlockConsumer consumer);
}
