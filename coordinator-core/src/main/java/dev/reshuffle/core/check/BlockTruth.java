package dev.reshuffle.core.check;

import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.internal.collect.Holdings;
import dev.reshuffle.core.internal.collect.LongMap;
import org.jspecify.annotations.Nullable;

/**
 * What was true of all cached RDDs.
 *
 * @param holdings by executor and RDD, the partitions to look at when that executor goes
 */
record BlockTruth(LongMap<BlockTruth.Rdd> rdds, Holdings holdings) {
  static final BlockTruth NONE = new BlockTruth(LongMap.empty(), Holdings.NONE);

  /**
   * One RDD.
   *
   * @param seal set once it is sealed
   * @param removal set while it is removed
   */
  record Rdd(LongMap<BlockFacts> blocks, @Nullable Trail seal, @Nullable Trail removal) {
    static final Rdd UNHEARD_OF = new Rdd(LongMap.empty(), null, null);

    BlockFacts block(int partition) {
      return blocks.getOrElse(partition, BlockFacts.UNHEARD_OF);
    }
  }

  Rdd rdd(int id) {
    return rdds.getOrElse(id, Rdd.UNHEARD_OF);
  }

  BlockTruth with(Edit edit, int id, Rdd rdd) {
    return new BlockTruth(rdds.put(edit, id, rdd), holdings);
  }

  BlockTruth with(Edit edit, Subject.Block block, BlockFacts facts) {
    Rdd rdd = rdd(block.rdd());
    LongMap<BlockFacts> blocks = rdd.blocks().put(edit, block.partition(), facts);
    return with(edit, block.rdd(), new Rdd(blocks, rdd.seal(), rdd.removal()));
  }

  BlockTruth with(Holdings now) {
    return new BlockTruth(rdds, now);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BlockTruth that && rdds.equals(that.rdds);
  }

  @Override
  public int hashCode() {
    return rdds.hashCode();
  }
}
