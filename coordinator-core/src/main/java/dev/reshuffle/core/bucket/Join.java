package dev.reshuffle.core.bucket;

import io.vavr.collection.List;
import io.vavr.control.Option;

/**
 * An equi-join of two tables, to be planned. It is immutable: each setting gives a new join. The
 * plan holds for inner and outer joins alike.
 *
 * <pre>{@code
 * JoinPlan plan = Join.of(orders, customers, List.of(JoinKey.of("id"))).unequal(DIVIDE).plan();
 * }</pre>
 */
public final class Join {
  /** The default of Spark's {@code coalesceBucketsInJoin.maxBucketRatio}. */
  public static final int DEFAULT_MAX_BUCKET_RATIO = 4;

  /** The default of Spark's {@code spark.sql.shuffle.partitions}. */
  public static final int DEFAULT_SHUFFLE_PARTITIONS = 200;

  record Input(Table table, Filter filter) {}

  record Settings(Option<Side> build, Unequal unequal, int maxBucketRatio, int shufflePartitions) {}

  private final Input left;
  private final Input right;
  private final List<JoinKey> keys;
  private final Settings settings;

  private Join(Input left, Input right, List<JoinKey> keys, Settings settings) {
    this.left = left;
    this.right = right;
    this.keys = keys;
    this.settings = settings;
  }

  /**
   * A sort-merge join that coalesces where it can, with Spark's default limits.
   *
   * @throws IllegalArgumentException if there is no key
   */
  public static Join of(Table left, Table right, Iterable<JoinKey> keys) {
    List<JoinKey> distinct = List.ofAll(keys).distinct();
    atLeastOne("the number of keys", distinct.size());
    return new Join(
        new Input(left, Filter.ANY),
        new Input(right, Filter.ANY),
        distinct,
        new Settings(
            Option.none(), Unequal.COALESCE, DEFAULT_MAX_BUCKET_RATIO, DEFAULT_SHUFFLE_PARTITIONS));
  }

  /** A shuffled hash join, whose tasks hold the given side in memory and need no order. */
  public Join shuffledHash(Side build) {
    return with(
        new Settings(
            Option.some(build),
            settings.unequal(),
            settings.maxBucketRatio(),
            settings.shufflePartitions()));
  }

  /** Chooses what to try when the numbers of buckets differ. */
  public Join unequal(Unequal unequal) {
    return with(
        new Settings(
            settings.build(), unequal, settings.maxBucketRatio(), settings.shufflePartitions()));
  }

  /**
   * Sets the largest ratio of bucket counts that is still coalesced or divided.
   *
   * @throws IllegalArgumentException if it is below 1
   */
  public Join maxBucketRatio(int ratio) {
    atLeastOne("the maximum bucket ratio", ratio);
    return with(
        new Settings(settings.build(), settings.unequal(), ratio, settings.shufflePartitions()));
  }

  /**
   * Sets the number of tasks for when neither side's buckets fit the keys.
   *
   * @throws IllegalArgumentException if it is below 1
   */
  public Join shufflePartitions(int partitions) {
    atLeastOne("the number of shuffle partitions", partitions);
    return with(
        new Settings(settings.build(), settings.unequal(), settings.maxBucketRatio(), partitions));
  }

  /** Skips the buckets of one side that the filter rules out, besides those of earlier filters. */
  public Join where(Side side, Filter filter) {
    Input old = side.pick(left, right);
    Input filtered = new Input(old.table(), Filter.allOf(List.of(old.filter(), filter)));
    return new Join(side.pick(filtered, left), side.pick(right, filtered), keys, settings);
  }

  /** Decides which buckets each task reads, and which side needs an exchange or a sort. */
  public JoinPlan plan() {
    return new Planner(left, right, keys, settings).plan();
  }

  private Join with(Settings changed) {
    return new Join(left, right, keys, changed);
  }

  private static void atLeastOne(String what, int value) {
    if (value < 1) {
      throw new IllegalArgumentException(what + " must be at least 1, but is " + value);
    }
  }
}
