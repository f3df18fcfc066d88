package dev.reshuffle.core.internal.cache;

import dev.reshuffle.core.internal.collect.LongMap;

/**
 * The blocks of one RDD, which go together with it.
 *
 * @param sealsLateBlocks whether a block without a seal takes that of its next report
 */
record Rdd(int id, LongMap<Block> blocks, boolean sealsLateBlocks) {

  static Rdd absent(int id) {
    return new Rdd(id, LongMap.empty(), false);
  }

  boolean isAbsent() {
    return blocks.isEmpty() && !sealsLateBlocks;
  }

  Block block(int partition) {
    Block block = blocks.get(partition);
    return block != null ? block : Block.absent(partition);
  }

  Rdd withBlocks(LongMap<Block> newBlocks) {
    return new Rdd(id, newBlocks, sealsLateBlocks);
  }
}
