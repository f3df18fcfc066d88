package dev.reshuffle.core.bucket;

import static dev.reshuffle.core.bucket.Side.LEFT;
import static dev.reshuffle.core.bucket.Side.RIGHT;

import dev.reshuffle.core.bucket.Fallback.Cause;
import dev.reshuffle.core.bucket.Join.Input;
import dev.reshuffle.core.bucket.Join.Settings;
import io.vavr.collection.List;
import io.vavr.control.Option;

/**
 * Plans one join. It takes the decisions of Spark's CoalesceBucketsInJoin, EnsureRequirements and
 * DisableUnnecessaryBucketedScan, and adds dividing and merging.
 */
record Planner(Input left, Input right, List<JoinKey> keys, Settings settings) {
  private static final List<Side> SIDES = List.of(LEFT, RIGHT);

  JoinPlan plan() {
    // The first side that is bucketed by the keys decides the order in which they are hashed.
    List<JoinKey> hashed = SIDES.flatMap(this::keysInBucketOrder).headOption().getOrElse(keys);
    List<Side> fitting = SIDES.filter(side -> table(side).bucketBy().equals(on(side, hashed)));
    Option<Fallback> obstacle = keysDiffer().orElse(this::countsDiffer);

    // Spark coalesces before it sees that the key orders differ, and keeps the smaller count.
    boolean coalesces = obstacle.isEmpty() && settings.unequal() == Unequal.COALESCE;
    int tasks =
        coalesces
            ? buckets(larger().other())
            : fitting.map(this::buckets).max().getOrElse(settings.shufflePartitions());
    List<Side> inPlace = fitting.filter(side -> obstacle.isEmpty() || buckets(side) == tasks);

    List<JoinKey> sorted =
        settings.build().isDefined()
            ? List.empty()
            : inPlace.flatMap(this::keysInSortOrder).headOption().getOrElse(hashed);
    return new JoinPlan(
        scan(LEFT, tasks, !inPlace.contains(LEFT), hashed, sorted),
        scan(RIGHT, tasks, !inPlace.contains(RIGHT), hashed, sorted),
        keysDiffer().orElse(this::keyOrderDiffers).orElse(obstacle));
  }

  private ScanPlan scan(
      Side side, int tasks, boolean exchange, List<JoinKey> hashed, List<JoinKey> sorted) {
    Table table = table(side);
    List<String> orderBy = on(side, sorted);
    boolean sort = !orderBy.isEmpty() && (exchange || !table.sortBy().startsWith(orderBy));
    Filter filter = side.pick(left, right).filter();
    return new ScanPlan(
        table, tasks, exchange, table.prune(filter), on(side, hashed), orderBy, sort);
  }

  private Option<Fallback> keysDiffer() {
    return SIDES
        .find(side -> keysInBucketOrder(side).isEmpty())
        .map(
            side ->
                new Fallback(
                    Cause.KEYS_DIFFER,
                    "%s is joined on %s, but is %s"
                        .formatted(table(side).name(), listed(on(side, keys)), bucketing(side))));
  }

  private Option<Fallback> keyOrderDiffers() {
    if (keysInBucketOrder(LEFT).equals(keysInBucketOrder(RIGHT))) {
      return Option.none();
    }
    return fallback(
        Cause.KEY_ORDER_DIFFERS,
        "the keys are hashed in different orders: %s is %s, and %s is %s"
            .formatted(table(LEFT).name(), bucketing(LEFT), table(RIGHT).name(), bucketing(RIGHT)));
  }

  private Option<Fallback> countsDiffer() {
    int many = buckets(larger());
    int few = buckets(larger().other());
    if (many == few) {
      return Option.none();
    }
    if (settings.unequal() == Unequal.SHUFFLE) {
      return fallback(
          Cause.SHUFFLE_REQUESTED,
          "the bucket counts, " + many + " and " + few + ", differ, and coalescing is turned off");
    }
    if (many % few != 0) {
      return fallback(Cause.NOT_A_MULTIPLE, many + " buckets are not a multiple of " + few);
    }
    if (many / few > settings.maxBucketRatio()) {
      return fallback(
          Cause.RATIO_TOO_HIGH,
          "the ratio of " + many + " buckets to " + few + " is above " + settings.maxBucketRatio());
    }
    // Coalescing would multiply what each task holds in memory. Dividing only shrinks it.
    if (settings.unequal() == Unequal.COALESCE && settings.build().contains(larger())) {
      return fallback(
          Cause.BUILD_SIDE,
          table(larger()).name() + " has more buckets, but the build side is never coalesced");
    }
    return Option.none();
  }

  private Option<List<JoinKey>> keysInBucketOrder(Side side) {
    return keysInOrderOf(side, table(side).bucketBy());
  }

  private Option<List<JoinKey>> keysInSortOrder(Side side) {
    return keysInOrderOf(side, table(side).sortBy().take(keys.size()));
  }

  /** The keys in the order of the columns, if on this side they are exactly those columns. */
  private Option<List<JoinKey>> keysInOrderOf(Side side, List<String> columns) {
    return Option.when(
        columns.sorted().equals(on(side, keys).sorted()),
        () -> keys.sortBy(key -> columns.indexOf(key.on(side))));
  }

  private Side larger() {
    return buckets(LEFT) >= buckets(RIGHT) ? LEFT : RIGHT;
  }

  private int buckets(Side side) {
    return table(side).buckets();
  }

  private Table table(Side side) {
    return side.pick(left, right).table();
  }

  private String bucketing(Side side) {
    List<String> columns = table(side).bucketBy();
    return columns.isEmpty() ? "not bucketed" : "bucketed by " + listed(columns);
  }

  private static List<String> on(Side side, List<JoinKey> keys) {
    return keys.map(key -> key.on(side));
  }

  private static String listed(List<String> columns) {
    return columns.mkString("(", ", ", ")");
  }

  private static Option<Fallback> fallback(Cause cause, String explanation) {
    return Option.some(new Fallback(cause, explanation));
  }
}
