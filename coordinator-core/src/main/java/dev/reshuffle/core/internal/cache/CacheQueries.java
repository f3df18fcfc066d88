package dev.reshuffle.core.internal.cache;

import dev.reshuffle.core.internal.executors.Executors;
import dev.reshuffle.core.query.CachedBlock;
import io.vavr.collection.Iterator;
import io.vavr.collection.List;
import io.vavr.collection.SortedSet;
import io.vavr.control.Option;
import java.util.ArrayList;

/**
 * The questions about cached blocks; {@code State} says what each promises.
 *
 * @param cache the cache to ask
 */
public record CacheQueries(Cache cache) {

  /** Whether anything at all is kept for the block. */
  public boolean holds(int rdd, int partition) {
    return cache.rdd(rdd).blocks().contains(partition);
  }

  /** The executors with a listed replica of the block. */
  public SortedSet<String> replicas(int rdd, int partition) {
    return cache.rdd(rdd).block(partition).replicas().keySet();
  }

  /** The block, if it has a replica or a sealed checksum. */
  public Option<CachedBlock> block(int rdd, int partition) {
    return visible(rdd, cache.rdd(rdd).block(partition));
  }

  /** Every block with a replica or a sealed checksum, by RDD and partition. */
  public Iterator<CachedBlock> blocks() {
    return cache
        .rdds
        .values()
        .flatMap(rdd -> rdd.blocks().values().flatMap(block -> visible(rdd.id(), block)));
  }

  /** The blocks with a replica on the executor and none on another that is staying. */
  public List<CachedBlock> heldOnlyBy(String executor, Executors executors) {
    ArrayList<CachedBlock> held = new ArrayList<>();
    cache.forEachOn(executor, (rdd, partition) -> block(rdd, partition).forEach(held::add));
    return List.ofAll(held).filter(block -> executors.isSoleHolder(executor, block.executors()));
  }

  private static Option<CachedBlock> visible(int rdd, Block block) {
    Option<Long> seal = block.seal().flatMap(Content::checksum);
    return block.replicas().isEmpty() && seal.isEmpty()
        ? Option.none()
        : Option.some(new CachedBlock(rdd, block.partition(), block.replicas().keySet(), seal));
  }
}
