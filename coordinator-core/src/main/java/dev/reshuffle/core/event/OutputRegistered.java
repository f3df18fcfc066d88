package dev.reshuffle.core.event;

import io.vavr.control.Option;

/**
 * A map task finished, and its output is on the executor that ran it.
 *
 * @param shuffle the shuffle that it wrote
 * @param mapIndex which of the maps it ran
 * @param mapId the task attempt, which belongs to one map index
 * @param executor where it ran
 * @param sizes the bytes that it wrote for each reducer
 * @param taskMillis how long it ran
 */
public record OutputRegistered(
    int shuffle,
    int mapIndex,
    long mapId,
    String executor,
    Option<Sizes> sizes,
    Option<Long> taskMillis)
    implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public OutputRegistered {
    Fields.atLeast(0, "shuffle", shuffle);
    Fields.name("executor", executor);
    Fields.present("sizes", sizes);
    Fields.notNegative("taskMillis", taskMillis);
  }

  /** An output whose sizes are unknown. */
  public OutputRegistered(int shuffle, int mapIndex, long mapId, String executor) {
    this(shuffle, mapIndex, mapId, executor, Option.none(), Option.none());
  }

  /** An output with its sizes. */
  public OutputRegistered(int shuffle, int mapIndex, long mapId, String executor, Sizes sizes) {
    this(shuffle, mapIndex, mapId, executor, Option.some(sizes), Option.none());
  }

  @Override
  public EventType type() {
    return EventType.OUTPUT_REGISTERED;
  }
}
