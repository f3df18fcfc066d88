package dev.reshuffle.scenarios.internal.cluster;

import java.util.function.IntUnaryOperator;

/**
 * One thing that happens in the cluster. It names everything absolutely, so that it keeps its
 * meaning when other moves are shrunk away.
 *
 * @param executor the executor that acts
 * @param peer the one that receives, if any does
 * @param item the map or the block: two of each shuffle or RDD
 * @param variant one of the forms that the action takes; 0 is the plainest
 * @param time when it happens
 * @param delay how long its reports take to reach the driver
 */
record Move(Action action, int executor, int peer, int item, int variant, int time, int delay) {
  static final int EXECUTORS = 4;
  static final int ITEMS = 4;
  static final int VARIANTS = 3;

  /** The shuffle or the RDD. */
  int group() {
    return item / 2;
  }

  /** The map index or the partition. */
  int index() {
    return item % 2;
  }

  int arrival() {
    return time + delay;
  }

  /** How far it is from the plainest move that could stand in its place. */
  int oddity() {
    boolean roundabout = action == Action.FAIL_FETCH || action == Action.LOSE_HOST;
    return variant + Integer.signum(delay) + (roundabout ? 1 : 0);
  }

  /** The sum of the numbers that it gives a meaning to, so that shrinking prefers low ones. */
  int numbers() {
    return switch (action) {
      case MIGRATE, REPLICATE -> executor + peer + item;
      case START_TASK, FINISH_TASK, FAIL_FETCH, CACHE, SPILL, EVICT -> executor + item;
      case RETRY_STAGE, CLEAN_SHUFFLE, SEAL, UNPERSIST, PERSIST_AGAIN -> group();
      case DECOMMISSION, LEAVE, CRASH, LOSE_HOST -> executor;
    };
  }

  Move as(Action other) {
    return new Move(other, executor, peer, item, variant, time, delay);
  }

  Move withVariant(int other) {
    return new Move(action, executor, peer, item, other, time, delay);
  }

  Move withDelay(int other) {
    return new Move(action, executor, peer, item, variant, time, other);
  }

  Move withExecutors(IntUnaryOperator renamed) {
    return new Move(
        action, renamed.applyAsInt(executor), renamed.applyAsInt(peer), item, variant, time, delay);
  }

  Move withItem(IntUnaryOperator renamed) {
    return new Move(action, executor, peer, renamed.applyAsInt(item), variant, time, delay);
  }
}
