package dev.reshuffle.core.event;

/**
 * A shuffle is no longer needed.
 *
 * @param shuffle its id
 */
public record ShuffleRemoved(int shuffle) implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public ShuffleRemoved {
    Fields.atLeast(0, "shuffle", shuffle);
  }

  @Override
  public EventType type() {
    return EventType.SHUFFLE_REMOVED;
  }
}
