package dev.reshuffle.core.event;

/**
 * The plugin corrected Spark: the attempt is live on that executor. It is no evidence of a copy.
 *
 * @param shuffle the shuffle of the output
 * @param mapIndex the map that it belongs to
 * @param mapId the task attempt that wrote it
 * @param executor where it is served from now
 */
public record OutputRepaired(int shuffle, int mapIndex, long mapId, String executor)
    implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public OutputRepaired {
    Fields.atLeast(0, "shuffle", shuffle);
    Fields.name("executor", executor);
  }

  @Override
  public EventType type() {
    return EventType.OUTPUT_REPAIRED;
  }
}
