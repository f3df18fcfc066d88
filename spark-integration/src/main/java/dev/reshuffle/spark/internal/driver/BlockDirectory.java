package dev.reshuffle.spark.internal.driver;

import dev.reshuffle.core.query.CachedBlock;
import io.vavr.collection.Iterator;
import io.vavr.collection.List;
import io.vavr.collection.SortedMap;
import io.vavr.collection.SortedSet;
import io.vavr.collection.TreeSet;
import io.vavr.control.Option;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.storage.BlockManagerMasterEndpoint;
import org.apache.spark.storage.RDDBlockId;

/** The private maps of Spark's block master. The caller keeps its thread away meanwhile. */
public final class BlockDirectory {
  private final Map<?, ?> locations;
  private final Map<?, ?> seals;

  /** A view of the given block master. */
  public BlockDirectory(BlockManagerMasterEndpoint master) {
    this.locations = map(master, "blockLocations").get();
    this.seals = map(master, "sealedChecksums").getOrElse(Map.of());
  }

  /** The checksums that an RDD's blocks are sealed with, by partition. */
  public SortedMap<Integer, Long> seals(int rdd) {
    return rddBlocks(seals)
        .filter(block -> block.rddId() == rdd)
        .toSortedMap(RDDBlockId::splitIndex, block -> (Long) seals.get(block));
  }

  /** Every RDD block that has a seal, or a replica at one of the addresses that count. */
  public List<CachedBlock> blocks(Predicate<BlockManagerId> counts) {
    return rddBlocks(locations)
        .concat(rddBlocks(seals).filter(block -> !locations.containsKey(block)))
        .map(
            block ->
                new CachedBlock(
                    block.rddId(),
                    block.splitIndex(),
                    holders(block, counts),
                    Option.of((Long) seals.get(block))))
        .filter(block -> !block.executors().isEmpty() || block.seal().isDefined())
        .toList();
  }

  private SortedSet<String> holders(RDDBlockId block, Predicate<BlockManagerId> counts) {
    return locations.get(block) instanceof scala.collection.Iterable<?> addresses
        ? Scala.list(addresses, BlockManagerId.class)
            .filter(counts)
            .map(BlockManagerId::executorId)
            .toSortedSet()
        : TreeSet.empty();
  }

  private static Iterator<RDDBlockId> rddBlocks(Map<?, ?> byBlock) {
    return Iterator.ofAll(byBlock.keySet())
        .filter(RDDBlockId.class::isInstance)
        .map(RDDBlockId.class::cast);
  }

  private static Option<Map<?, ?>> map(BlockManagerMasterEndpoint master, String name) {
    return List.of(BlockManagerMasterEndpoint.class.getDeclaredFields())
        .find(field -> field.getName().equals(name) || field.getName().endsWith("$$" + name))
        .map(field -> read(master, field));
  }

  private static Map<?, ?> read(BlockManagerMasterEndpoint master, Field field) {
    try {
      field.setAccessible(true);
      return (Map<?, ?>) field.get(master);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot read " + field, e);
    }
  }
}
