package dev.reshuffle.core.bucket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.reshuffle.core.bucket.Fallback.Cause;
import io.vavr.collection.List;
import org.junit.jupiter.api.Test;

class JoinPlanTest {
  private static Table table(int buckets, String... columns) {
    return new Table("t" + buckets, buckets, List.of(columns), List.of(columns));
  }

  private static Join join(int left, int right) {
    return Join.of(table(left, "i"), table(right, "i"), List.of(JoinKey.of("i")));
  }

  private static Join onBoth(Table left, Table right) {
    return Join.of(left, right, List.of(JoinKey.of("i"), JoinKey.of("j")));
  }

  private static Cause cause(Join join) {
    return join.plan().fallback().get().cause();
  }

  @Test
  void coalescedSortedBucketsAreMergedAndNotSorted() {
    ScanPlan left = join(12, 4).plan().left();

    assertThat(left.bucketsOf(1).toList()).containsExactly(1, 5, 9);
    assertThat(left.orderBy()).containsExactly("i");
    assertThat(left.sort()).isFalse();
  }

  @Test
  void dividingKeepsTheLargerParallelismEvenOnTheBuildSide() {
    for (Side build : Side.values()) {
      JoinPlan plan = join(8, 4).unequal(Unequal.DIVIDE).shuffledHash(build).plan();

      assertThat(plan.right().dividedTo()).containsExactly(8);
      assertThat(plan.right().bucketsOf(6).toList()).containsExactly(2);
      assertThat(plan.left().bucketsOf(6).toList()).containsExactly(6);
    }
  }

  @Test
  void namesTheConditionThatFailed() {
    assertThat(cause(join(8, 6))).isEqualTo(Cause.NOT_A_MULTIPLE);
    assertThat(cause(join(20, 4))).isEqualTo(Cause.RATIO_TOO_HIGH);
    assertThat(cause(join(20, 4).unequal(Unequal.DIVIDE))).isEqualTo(Cause.RATIO_TOO_HIGH);
    assertThat(cause(join(8, 4).shuffledHash(Side.LEFT))).isEqualTo(Cause.BUILD_SIDE);
    assertThat(cause(join(8, 4).unequal(Unequal.SHUFFLE))).isEqualTo(Cause.SHUFFLE_REQUESTED);
    assertThat(cause(onBoth(table(8, "i"), table(8, "i")))).isEqualTo(Cause.KEYS_DIFFER);
    assertThat(cause(onBoth(table(8, "i", "j"), table(8, "j", "i"))))
        .isEqualTo(Cause.KEY_ORDER_DIFFERS);
  }

  @Test
  void takesTheKeysInTheOrderThatTheFilesAreSortedBy() {
    Table table = new Table("t", 4, List.of("i", "j"), List.of("j", "i", "k"));
    ScanPlan left = onBoth(table, table).plan().left();

    assertThat(left.partitionBy()).containsExactly("i", "j");
    assertThat(left.orderBy()).containsExactly("j", "i");
    assertThat(left.sort()).isFalse();
  }

  @Test
  void prunesAScanThatIsNoLongerBucketed() {
    ScanPlan left = join(8, 12).where(Side.LEFT, Filter.equalTo("i", Value.of(1))).plan().left();

    assertThat(left.exchange()).isTrue();
    assertThat(left.selectedBuckets().toList()).containsExactly(3);
  }

  @Test
  void doesNotPruneByOneOfTwoBucketColumns() {
    assertThat(table(8, "i", "j").prune(Filter.equalTo("i", Value.of(1)))).isEmpty();
  }

  @Test
  void plansTheLargestBucketCountsWithoutListingThem() {
    int most = Integer.MAX_VALUE - 1;

    assertThat(join(most, most / 2).plan().left().bucketsOf(most / 2 - 1).toList())
        .containsExactly(most / 2 - 1, most - 1);
  }

  @Test
  void refusesCountsBelowOne() {
    assertThatIllegalArgumentException().isThrownBy(() -> table(0, "i"));
    assertThatIllegalArgumentException().isThrownBy(() -> join(8, 4).maxBucketRatio(0));
    assertThatIllegalArgumentException().isThrownBy(() -> join(8, 4).shufflePartitions(0));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Join.of(table(1, "i"), table(1, "i"), List.empty()));
  }
}
