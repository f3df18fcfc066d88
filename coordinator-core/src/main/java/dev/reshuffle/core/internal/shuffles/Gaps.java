package dev.reshuffle.core.internal.shuffles;

import dev.reshuffle.core.query.MapIndexes;
import dev.reshuffle.core.query.Range;
import io.vavr.collection.List;

/** Collects the map indexes between the available outputs that it is shown in ascending order. */
final class Gaps {
  private List<Range> reversed = List.empty();
  private int expected;

  Gaps(int start) {
    this.expected = start;
  }

  static MapIndexes in(Shuffle shuffle, int start, int end) {
    Gaps gaps = new Gaps(start);
    shuffle.outputs().byIndex().forEach(start, end - 1L, (mapIndex, output) -> gaps.see(output));
    return gaps.upTo(end);
  }

  void see(Output output) {
    if (!output.isLost()) {
      closeAt(output.mapIndex());
      expected = output.mapIndex() + 1;
    }
  }

  MapIndexes upTo(int end) {
    closeAt(end);
    return new MapIndexes(reversed.reverse());
  }

  private void closeAt(int end) {
    if (expected < end) {
      reversed = reversed.prepend(new Range(expected, end - 1));
    }
  }
}
