package dev.reshuffle.core.blockid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.reshuffle.core.blockid.ReadPlan.Cell;
import dev.reshuffle.core.event.BlockCounts;
import dev.reshuffle.core.query.Range;
import io.vavr.collection.List;
import io.vavr.control.Option;
import org.junit.jupiter.api.Test;

class ReadPlanTest {
  private static final List<Attempt> HOLDERS =
      List.of(
          new Attempt(2, 12, Option.some(BlockCounts.of(5, 0, 2, 9))),
          new Attempt(0, 10, Option.some(BlockCounts.of(1, 1, 1))),
          new Attempt(1, 21, Option.some(BlockCounts.of(0, 3, 1))),
          new Attempt(5, 15, Option.none()));

  @Test
  void coversItsRangesAndNothingElse() {
    ReadPlan plan = ReadPlan.of(new Range(1, 2), new Range(1, 2), HOLDERS);

    assertThat(plan.attempts()).containsExactly(12L, 21L);
    assertThat(plan.blockNums()).isDeepEqualTo(new int[][] {{3, 0}, {1, 2}});
    assertThat(plan.cells().toList())
        .containsExactly(new Cell(1, 1, 3), new Cell(2, 1, 1), new Cell(2, 2, 2));
    assertThat(plan.blocks().size()).isEqualTo(6);
    assertThat(plan.blockNums(0, 2)).isZero();
    assertThat(plan.blockNums(1, 0)).isZero();
    assertThat(plan.isComplete()).isTrue();
  }

  @Test
  void namesTheMapsThatItKnowsNothingOf() {
    ReadPlan plan = ReadPlan.of(Range.ALL, Range.ALL, HOLDERS.tail());

    assertThat(plan.mapsWithoutOutput())
        .containsExactly(new Range(2, 4), new Range(6, Integer.MAX_VALUE));
    assertThat(plan.mapsWithoutCounts()).containsExactly(5);
    assertThat(ReadPlan.of(Range.ALL, Range.of(5), HOLDERS).isComplete()).isFalse();
    assertThatIllegalStateException().isThrownBy(plan::blockNums);
  }

  @Test
  void refusesWhatCannotBe() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ReadPlan.of(Range.ALL, Range.ALL, HOLDERS.appendAll(HOLDERS)));
    assertThatIllegalArgumentException().isThrownBy(() -> new Range(3, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> new BlockId(0, -1, 0));
  }
}
