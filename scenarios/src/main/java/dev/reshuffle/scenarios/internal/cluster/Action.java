package dev.reshuffle.scenarios.internal.cluster;

/** What can happen in the cluster. A move says to which executors, and to which map or block. */
enum Action {
  START_TASK(Topic.SHUFFLES, 3),
  FINISH_TASK(Topic.SHUFFLES, 12),
  MIGRATE(Topic.SHUFFLES, 20),
  FAIL_FETCH(Topic.SHUFFLES, 2),
  RETRY_STAGE(Topic.SHUFFLES, 1),
  CLEAN_SHUFFLE(Topic.SHUFFLES, 0.3),
  CACHE(Topic.BLOCKS, 6),
  REPLICATE(Topic.BLOCKS, 3),
  SPILL(Topic.BLOCKS, 2),
  EVICT(Topic.BLOCKS, 4),
  SEAL(Topic.BLOCKS, 3),
  UNPERSIST(Topic.BLOCKS, 0.5),
  PERSIST_AGAIN(Topic.BLOCKS, 1),
  DECOMMISSION(Topic.EXECUTORS, 4),
  LEAVE(Topic.EXECUTORS, 3),
  CRASH(Topic.EXECUTORS, 0.5),
  LOSE_HOST(Topic.EXECUTORS, 0.2);

  /** The part of the cluster that an action concerns. */
  enum Topic {
    SHUFFLES,
    BLOCKS,
    EXECUTORS
  }

  final Topic topic;

  /** How often it is tried, relative to the others. One that is rarely possible is tried more. */
  final double weight;

  Action(Topic topic, double weight) {
    this.topic = topic;
    this.weight = weight;
  }
}
