package dev.reshuffle.core.event;

import io.vavr.control.Option;

/**
 * A shuffle begins, with no outputs. A removed id starts afresh.
 *
 * @param shuffle its id
 * @param maps how many map tasks write it
 * @param reducers how many partitions each of them writes
 * @param stage the stage that first wrote it
 * @param guessed true if the logs did not state the id
 */
public record ShuffleRegistered(
    int shuffle, int maps, Option<Integer> reducers, Option<Integer> stage, boolean guessed)
    implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public ShuffleRegistered {
    Fields.atLeast(0, "shuffle", shuffle);
    Fields.atLeast(0, "maps", maps);
    Fields.notNegative("reducers", reducers);
    Fields.notNegative("stage", stage);
  }

  /** A shuffle of known id and width. */
  public ShuffleRegistered(int shuffle, int maps, int reducers) {
    this(shuffle, maps, Option.some(reducers), Option.none(), false);
  }

  @Override
  public EventType type() {
    return EventType.SHUFFLE_REGISTERED;
  }
}
