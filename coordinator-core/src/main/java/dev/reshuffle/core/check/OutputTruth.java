package dev.reshuffle.core.check;

import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.internal.collect.Holdings;
import dev.reshuffle.core.internal.collect.LongMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What was true of all shuffles.
 *
 * @param holdings by executor and shuffle, the mapIds to look at when that executor goes
 */
record OutputTruth(
    LongMap<ShuffleTruth> shuffles, LongMap<Removal> removed, Holdings holdings, Cost cost) {
  static final OutputTruth NONE =
      new OutputTruth(LongMap.empty(), LongMap.empty(), Holdings.NONE, Cost.NOTHING);

  /** A shuffle that is known to be registered. */
  ShuffleTruth shuffle(int id) {
    return Objects.requireNonNull(shuffles.get(id));
  }

  OutputTruth with(Edit edit, ShuffleTruth shuffle) {
    return new OutputTruth(shuffles.put(edit, shuffle.id(), shuffle), removed, holdings, cost);
  }

  OutputTruth with(Holdings now) {
    return new OutputTruth(shuffles, removed, now, cost);
  }

  OutputTruth with(Cost now) {
    return new OutputTruth(shuffles, removed, holdings, now);
  }

  OutputTruth holding(Edit edit, String executor, int shuffle, long mapId) {
    return with(holdings.add(edit, executor, shuffle, mapId));
  }

  OutputTruth beginning(Edit edit, ShuffleTruth shuffle) {
    return new OutputTruth(shuffles, removed.remove(edit, shuffle.id()), holdings, cost)
        .with(edit, shuffle);
  }

  OutputTruth removing(Edit edit, int shuffle, Removal removal) {
    return new OutputTruth(
        shuffles.remove(edit, shuffle),
        removed.put(edit, shuffle, removal),
        holdings.withoutGroup(edit, shuffle),
        cost);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OutputTruth that
        && shuffles.equals(that.shuffles)
        && removed.equals(that.removed);
  }

  @Override
  public int hashCode() {
    return Objects.hash(shuffles, removed);
  }
}
