package dev.reshuffle.core.internal.shuffles;

import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.internal.collect.LongMap;

/**
 * The outputs of one shuffle.
 *
 * @param byIndex all of them
 * @param byMapId those that a relocation can find, which Spark's recovered outputs are not
 */
record OutputTable(LongMap<Output> byIndex, LongMap<Output> byMapId) {
  static final OutputTable EMPTY = new OutputTable(LongMap.empty(), LongMap.empty());

  OutputTable put(Edit edit, Output output) {
    return new OutputTable(
        byIndex.put(edit, output.mapIndex(), output), byMapId.put(edit, output.mapId(), output));
  }

  /** Keeps the attempt's output, if it has one, but hides it from relocations. */
  OutputTable untrack(Edit edit, long mapId) {
    return new OutputTable(byIndex, byMapId.remove(edit, mapId));
  }
}
