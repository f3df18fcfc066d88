package dev.reshuffle.core.internal.shuffles;

import dev.reshuffle.core.query.MapSizes;
import dev.reshuffle.core.query.ShuffleBlock;
import io.vavr.collection.Array;
import io.vavr.collection.Seq;
import io.vavr.collection.SortedMap;
import io.vavr.collection.TreeMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answer to a lookup, as an array of numbers for each executor. */
final class FoundBlocks implements MapSizes {
  private final List<Shelf> shelves;

  private FoundBlocks(List<Shelf> shelves) {
    this.shelves = shelves;
  }

  /** Collects blocks, which must come by map index and then reducer. */
  static final class Builder {
    private final Map<String, Shelf> byExecutor = new HashMap<>();

    void add(String executor, Output output, int reducer, long size) {
      Shelf shelf = byExecutor.get(executor);
      if (shelf == null) {
        shelf = new Shelf(executor);
        byExecutor.put(executor, shelf);
      }
      shelf.add(output, reducer, size);
    }

    MapSizes build() {
      List<Shelf> shelves = new ArrayList<>(byExecutor.values());
      shelves.sort((one, other) -> one.executor.compareTo(other.executor));
      return new FoundBlocks(shelves);
    }
  }

  private static final class Shelf {
    private static final int NUMBERS_PER_BLOCK = 3;

    private final String executor;
    private long[] numbers = new long[4 * NUMBERS_PER_BLOCK];
    private int length;

    Shelf(String executor) {
      this.executor = executor;
    }

    void add(Output output, int reducer, long size) {
      if (length == numbers.length) {
        numbers = Arrays.copyOf(numbers, Math.multiplyExact(length, length < 1024 ? 4 : 2));
      }
      numbers[length] = ((long) output.mapIndex() << Integer.SIZE) | reducer;
      numbers[length + 1] = output.mapId();
      numbers[length + 2] = size;
      length += NUMBERS_PER_BLOCK;
    }

    void forEach(BlockConsumer consumer) {
      for (int at = 0; at < length; at += NUMBERS_PER_BLOCK) {
        int mapIndex = (int) (numbers[at] >>> Integer.SIZE);
        consumer.accept(executor, mapIndex, numbers[at + 1], (int) numbers[at], numbers[at + 2]);
      }
    }

    Seq<ShuffleBlock> blocks() {
      List<ShuffleBlock> blocks = new ArrayList<>(length / NUMBERS_PER_BLOCK);
      forEach(
          (unused, mapIndex, mapId, reducer, size) ->
              blocks.add(new ShuffleBlock(mapIndex, mapId, reducer, size)));
      return Array.ofAll(blocks);
    }
  }

  @Override
  public SortedMap<String, Seq<ShuffleBlock>> byExecutor() {
    SortedMap<String, Seq<ShuffleBlock>> all = TreeMap.empty();
    for (Shelf shelf : shelves) {
      all = all.put(shelf.executor, shelf.blocks());
    }
    return all;
  }

  @Override
  public void forEach(BlockConsumer consumer) {
    shelves.forEach(shelf -> shelf.forEach(consumer));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MapSizes that && byExecutor().equals(that.byExecutor());
  }

  @Override
  public int hashCode() {
    return byExecutor().hashCode();
  }

  @Override
  public String toString() {
    return byExecutor().toString();
  }
}
