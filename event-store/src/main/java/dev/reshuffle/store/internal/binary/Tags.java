package dev.reshuffle.store.internal.binary;

import dev.reshuffle.core.event.EventType;
import dev.reshuffle.core.event.ExecutorRemoved;
import io.vavr.collection.List;

/** The numbers that stand for event types and scopes in a log. None ever changes or is reused. */
final class Tags {
  private static final EventType[] TYPES =
      List.of(EventType.values()).sortBy(Tags::of).toJavaArray(EventType[]::new);

  private Tags() {}

  /** Tags count from 1 without a gap, so a new type takes the next number. */
  static int of(EventType type) {
    return switch (type) {
      case HISTORY_STARTED -> 1;
      case EVIDENCE_MISSING -> 2;
      case EXECUTOR_REGISTERED -> 3;
      case EXECUTOR_DECOMMISSIONING -> 4;
      case EXECUTOR_REMOVED -> 5;
      case HOST_REMOVED -> 6;
      case SHUFFLE_REGISTERED -> 7;
      case OUTPUT_REGISTERED -> 8;
      case OUTPUT_RELOCATED -> 9;
      case OUTPUT_REPAIRED -> 10;
      case OUTPUT_UNREGISTERED -> 11;
      case SHUFFLE_CLEARED -> 12;
      case SHUFFLE_REMOVED -> 13;
      case BLOCKS_REGISTERED -> 14;
      case RDD_REGISTERED -> 15;
      case REPLICA_REPORTED -> 16;
      case REPLICA_DROPPED -> 17;
      case RDD_SEALED -> 18;
      case RDD_REMOVED -> 19;
      case TABLE_REGISTERED -> 20;
      case TABLE_REMOVED -> 21;
    };
  }

  static int of(ExecutorRemoved.Scope scope) {
    return switch (scope) {
      case OUTPUTS -> 1;
      case BLOCKS -> 2;
      case BOTH -> 3;
    };
  }

  static EventType type(int tag) {
    if (tag < 1 || tag > TYPES.length) {
      throw new NewerFormatException("event type " + tag);
    }
    return TYPES[tag - 1];
  }

  static ExecutorRemoved.Scope scope(int tag) {
    return List.of(ExecutorRemoved.Scope.values())
        .find(scope -> of(scope) == tag)
        .getOrElseThrow(() -> new NewerFormatException("removal scope " + tag));
  }
}
