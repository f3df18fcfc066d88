package dev.reshuffle.core.blockid;

import io.vavr.collection.Iterator;

/** The blocks of a plan, less some of them. Neither is ever listed in full. */
final class Outstanding implements BlockIdSet {
  private static final int MOST_SHOWN = 10;

  private final ReadPlan plan;
  private final SeenBlocks delivered;

  Outstanding(ReadPlan plan, SeenBlocks delivered) {
    this.plan = plan;
    this.delivered = delivered;
  }

  @Override
  public boolean contains(BlockId id) {
    return id.sequenceNo() < plan.blockNums(id.partitionId(), id.mapIndex())
        && !delivered.contains(id);
  }

  @Override
  public long size() {
    return plan.blockCount() - delivered.size();
  }

  @Override
  public Iterator<BlockId> iterator() {
    return plan.cells().flatMap(Outstanding::idsOf).reject(delivered::contains);
  }

  private static Iterator<BlockId> idsOf(ReadPlan.Cell cell) {
    return Iterator.range(0, cell.count())
        .map(sequenceNo -> new BlockId(cell.mapIndex(), cell.partition(), sequenceNo));
  }

  @Override
  public String toString() {
    long more = size() - MOST_SHOWN;
    return iterator()
        .take(MOST_SHOWN)
        .mkString("[", ", ", more > 0 ? " and " + more + " more]" : "]");
  }
}
