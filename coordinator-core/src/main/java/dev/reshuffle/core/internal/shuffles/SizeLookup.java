package dev.reshuffle.core.internal.shuffles;

import dev.reshuffle.core.event.Sizes;
import dev.reshuffle.core.internal.executors.Executors;
import dev.reshuffle.core.query.LookupFailure;
import dev.reshuffle.core.query.MapIndexes;
import dev.reshuffle.core.query.MapSizes;
import dev.reshuffle.core.query.ShuffleBlock;
import io.vavr.collection.Array;
import io.vavr.collection.TreeMap;
import io.vavr.control.Either;
import io.vavr.control.Option;
import java.util.ArrayList;

/** One reducer lookup: a single pass over a range of outputs. */
final class SizeLookup {
  // What Spark's tracker is given where the sizes are not known: small, but worth fetching.
  private static final long UNKNOWN_SIZE = 1;

  private final Shuffle shuffle;
  private final Executors executors;
  private final int startReducer;
  private final int endReducer;
  private final java.util.HashMap<String, ArrayList<ShuffleBlock>> found =
      new java.util.HashMap<>();

  SizeLookup(Shuffle shuffle, Executors executors, int startReducer, int endReducer) {
    this.shuffle = shuffle;
    this.executors = executors;
    this.startReducer = startReducer;
    this.endReducer = endReducer;
  }

  Either<LookupFailure, MapSizes> over(int startMap, int endMap) {
    int end = Math.min(endMap, shuffle.declared().maps());
    Gaps gaps = new Gaps(startMap);
    shuffle
        .outputs()
        .byIndex()
        .forEach(
            startMap,
            end - 1L,
            (mapIndex, output) -> {
              gaps.see(output);
              if (!output.isLost()) {
                collect(output);
              }
            });
    MapIndexes missing = gaps.upTo(end);
    return missing.isEmpty()
        ? Either.right(new MapSizes(TreeMap.ofAll(found).mapValues(Array::ofAll)))
        : Either.left(new LookupFailure.Missing(shuffle.id(), missing));
  }

  private void collect(Output output) {
    Sizes sizes = output.sizes();
    long width = sizes != null ? sizes.reducers() : declaredWidth();
    String executor = output.servedBy(executors);
    for (int reducer = startReducer; reducer < Math.min(endReducer, width); reducer++) {
      long size = sizes != null ? sizes.get(reducer) : UNKNOWN_SIZE;
      if (size > 0) {
        found
            .computeIfAbsent(executor, unused -> new ArrayList<>())
            .add(new ShuffleBlock(output.mapIndex(), output.mapId(), reducer, size));
      }
    }
  }

  // With no width known, the first reducer stands for the range, so the locations still show.
  private long declaredWidth() {
    Option<Integer> reducers = shuffle.declared().reducers();
    return reducers.isDefined() ? reducers.get() : startReducer + 1L;
  }
}
