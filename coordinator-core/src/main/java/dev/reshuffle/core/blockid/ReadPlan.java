package dev.reshuffle.core.blockid;

import dev.reshuffle.core.event.BlockCounts;
import dev.reshuffle.core.query.Range;
import io.vavr.collection.Iterator;
import io.vavr.collection.List;
import io.vavr.collection.SortedSet;
import io.vavr.collection.TreeSet;
import io.vavr.control.Option;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.LongStream;

/**
 * The blocks that a reader of some partitions and maps must fetch. It is immutable, and shares the
 * counts of the state that it came from, so its size follows the number of attempts alone.
 */
public final class ReadPlan {
  private static final long MOST_DENSE_CELLS = 1L << 26;
  private static final BlockCounts NO_BLOCKS = BlockCounts.of();

  private final Range partitions;
  private final Range maps;
  private final Attempt[] attempts;
  private final int[] mapIndexes;

  /**
   * The blocks that one map wrote to one partition.
   *
   * @param partition the partition
   * @param mapIndex the map
   * @param count how many; their sequence numbers run from 0 up to it
   */
  public record Cell(int partition, int mapIndex, int count) {}

  private ReadPlan(Range partitions, Range maps, Attempt[] attempts) {
    this.partitions = partitions;
    this.maps = maps;
    this.attempts = attempts;
    this.mapIndexes = Arrays.stream(attempts).mapToInt(Attempt::mapIndex).toArray();
    for (int i = 1; i < mapIndexes.length; i++) {
      if (mapIndexes[i - 1] == mapIndexes[i]) {
        throw new IllegalArgumentException("two attempts hold map " + mapIndexes[i]);
      }
    }
  }

  /**
   * The plan for reading those of the attempts whose maps are in range.
   *
   * @throws IllegalArgumentException if two of them hold the same map
   */
  public static ReadPlan of(Range partitions, Range maps, Iterable<Attempt> holders) {
    Attempt[] attempts =
        Iterator.ofAll(holders)
            .filter(attempt -> maps.contains(attempt.mapIndex()))
            .toJavaArray(Attempt[]::new);
    Arrays.sort(attempts, Comparator.comparingInt(Attempt::mapIndex));
    return new ReadPlan(partitions, maps, attempts);
  }

  /** The partitions to read. */
  public Range partitions() {
    return partitions;
  }

  /** The maps to read. */
  public Range maps() {
    return maps;
  }

  /** The attempts to read, by map index. */
  public List<Attempt> holders() {
    return List.of(attempts);
  }

  /** The ids of the attempts to read. Blocks of any other attempt are to be dropped. */
  public SortedSet<Long> attempts() {
    return TreeSet.ofAll(holders().map(Attempt::mapId));
  }

  /** The attempt to read for one map, if the map is in range and has one. */
  public Option<Attempt> holderOf(int mapIndex) {
    int place = Arrays.binarySearch(mapIndexes, mapIndex);
    return place < 0 ? Option.none() : Option.some(attempts[place]);
  }

  /** The number of blocks to read from one map for one partition. */
  public int blockNums(int partition, int mapIndex) {
    int place = Arrays.binarySearch(mapIndexes, mapIndex);
    return place >= 0 && partitions.contains(partition) ? countsAt(place).get(partition) : 0;
  }

  /**
   * All the numbers, as {@code blockNums[partition - partitions().first()][map - maps().first()]}.
   *
   * @throws IllegalStateException if the ranges span more than 67,108,864 cells; {@link #cells} has
   *     no such limit
   */
  public int[][] blockNums() {
    if (Math.max(1, partitions.size()) * Math.max(1, maps.size()) > MOST_DENSE_CELLS) {
      throw new IllegalStateException(
          "partitions " + partitions + " by maps " + maps + " are too many cells for an array");
    }
    int[][] blockNums = new int[(int) partitions.size()][(int) maps.size()];
    for (int place = 0; place < attempts.length; place++) {
      int column = mapIndexes[place] - maps.first();
      forEachCountAt(
          place, (partition, count) -> blockNums[partition - partitions.first()][column] = count);
    }
    return blockNums;
  }

  /** The numbers above 0, by partition and then by map. */
  public Iterator<Cell> cells() {
    LongStream.Builder found = LongStream.builder();
    for (int place = 0; place < attempts.length; place++) {
      int mapIndex = mapIndexes[place];
      forEachCountAt(place, (partition, count) -> found.add((long) partition << 32 | mapIndex));
    }
    return Iterator.ofAll(found.build().sorted().toArray())
        .map(key -> cell((int) (key >>> 32), key.intValue()));
  }

  /** The blocks to read. */
  public BlockIdSet blocks() {
    return new Outstanding(this, new SeenBlocks());
  }

  /** The maps in range that no attempt holds, so that nothing is known of their blocks. */
  public List<Range> mapsWithoutOutput() {
    List<Range> gaps = List.empty();
    int last = maps.last();
    for (int place = mapIndexes.length - 1; place >= 0; place--) {
      gaps = mapIndexes[place] < last ? gaps.prepend(new Range(mapIndexes[place] + 1, last)) : gaps;
      last = mapIndexes[place] - 1;
    }
    return maps.first() <= last ? gaps.prepend(new Range(maps.first(), last)) : gaps;
  }

  /** The maps in range whose attempt has not registered its counts. */
  public List<Integer> mapsWithoutCounts() {
    return holders().filter(attempt -> attempt.counts().isEmpty()).map(Attempt::mapIndex);
  }

  /** Whether the blocks of every map in range are known. If not, a read would lack data. */
  public boolean isComplete() {
    return attempts.length == maps.size() && mapsWithoutCounts().isEmpty();
  }

  long blockCount() {
    long total = 0;
    for (int place = 0; place < attempts.length; place++) {
      total = Math.addExact(total, countsAt(place).sum(partitions.first(), partitions.last()));
    }
    return total;
  }

  private Cell cell(int partition, int mapIndex) {
    return new Cell(partition, mapIndex, blockNums(partition, mapIndex));
  }

  private void forEachCountAt(int place, BlockCounts.CountConsumer consumer) {
    countsAt(place).forEach(partitions.first(), partitions.last(), consumer);
  }

  private BlockCounts countsAt(int place) {
    return attempts[place].counts().getOrElse(NO_BLOCKS);
  }
}
