package dev.reshuffle.core.internal.cache;

import dev.reshuffle.core.event.RddRegistered;
import dev.reshuffle.core.event.RddRemoved;
import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.internal.collect.IdSet;
import dev.reshuffle.core.internal.collect.LongMap;
import dev.reshuffle.core.internal.step.Change;
import dev.reshuffle.core.outcome.Reason;
import io.vavr.collection.HashMap;
import io.vavr.collection.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All cached RDDs, and the ids of the removed ones. */
public final class Cache {
  /** Nothing cached. */
  public static final Cache EMPTY = new Cache(LongMap.empty(), IdSet.EMPTY, HashMap.empty());

  final LongMap<Rdd> rdds;
  final IdSet removed;
  // Exact, unlike the hints for outputs: a long-lived RDD's replicas come and go without end.
  private final Map<String, LongMap<Boolean>> listedOn;

  /** Receives the address of a block. */
  @FunctionalInterface
  interface BlockVisitor {
    void visit(int rdd, int partition);
  }

  Cache(LongMap<Rdd> rdds, IdSet removed, Map<String, LongMap<Boolean>> listedOn) {
    this.rdds = rdds;
    this.removed = removed;
    this.listedOn = listedOn;
  }

  /** Applies an RDD's registration, which lets a removed one be cached again. */
  public Change<Cache> register(Edit edit, RddRegistered event) {
    return Change.of(new Cache(rdds, removed.remove(edit, event.rdd()), listedOn), Reason.ACCEPTED);
  }

  /** Applies an RDD's removal, tombstones included, at a cost that follows its blocks alone. */
  public Change<Cache> remove(Edit edit, RddRemoved event) {
    Map<String, LongMap<Boolean>> listed = listedOn;
    for (Block block : rdd(event.rdd()).blocks().values()) {
      listed = relist(edit, listed, event.rdd(), block, Block.absent(block.partition()));
    }
    return Change.of(
        new Cache(rdds.remove(edit, event.rdd()), removed.add(edit, event.rdd()), listed),
        Reason.ACCEPTED);
  }

  Rdd rdd(int id) {
    Rdd rdd = rdds.get(id);
    return rdd != null ? rdd : Rdd.absent(id);
  }

  /** Visits the blocks with a replica on the executor. The visitor may update this cache. */
  void forEachOn(String executor, BlockVisitor visitor) {
    for (long key : listedOn.getOrElse(executor, LongMap.empty()).keys()) {
      visitor.visit((int) (key >> Integer.SIZE), (int) key);
    }
  }

  /** This cache with a block replaced, or gone if it has neither replica nor seal. */
  Cache with(Edit edit, int id, Block block) {
    Rdd rdd = rdd(id);
    Map<String, LongMap<Boolean>> listed =
        relist(edit, listedOn, id, rdd.block(block.partition()), block);
    LongMap<Block> blocks =
        block.replicas().isEmpty() && block.seal().isEmpty()
            ? rdd.blocks().remove(edit, block.partition())
            : rdd.blocks().put(edit, block.partition(), block);
    Rdd next = rdd.withBlocks(blocks);
    return new Cache(
        next.isAbsent() ? rdds.remove(edit, id) : rdds.put(edit, id, next), removed, listed);
  }

  Cache sealingLateBlocks(Edit edit, int id) {
    return new Cache(rdds.put(edit, id, new Rdd(id, rdd(id).blocks(), true)), removed, listedOn);
  }

  private static Map<String, LongMap<Boolean>> relist(
      Edit edit, Map<String, LongMap<Boolean>> listedOn, int rdd, Block before, Block after) {
    long key = ((long) rdd << Integer.SIZE) | before.partition();
    Map<String, LongMap<Boolean>> listed = listedOn;
    for (String executor : before.replicas().keysIterator()) {
      if (!after.replicas().containsKey(executor)) {
        LongMap<Boolean> rest = listed.getOrElse(executor, LongMap.empty()).remove(edit, key);
        listed = rest.isEmpty() ? listed.remove(executor) : listed.put(executor, rest);
      }
    }
    for (String executor : after.replicas().keysIterator()) {
      if (!before.replicas().containsKey(executor)) {
        listed =
            listed.put(executor, listed.getOrElse(executor, LongMap.empty()).put(edit, key, true));
      }
    }
    return listed;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cache that && rdds.equals(that.rdds) && removed.equals(that.removed);
  }

  @Override
  public int hashCode() {
    return Objects.hash(rdds, removed);
  }
}
