package dev.reshuffle.core.event;

/**
 * An RDD is no longer cached.
 *
 * @param rdd its id
 */
public record RddRemoved(int rdd) implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public RddRemoved {
    Fields.atLeast(0, "rdd", rdd);
  }

  @Override
  public EventType type() {
    return EventType.RDD_REMOVED;
  }
}
