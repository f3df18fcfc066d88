package dev.reshuffle.core.event;

/**
 * An RDD is cached. This is needed only when a removed one is cached again.
 *
 * @param rdd its id
 */
public record RddRegistered(int rdd) implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public RddRegistered {
    Fields.atLeast(0, "rdd", rdd);
  }

  @Override
  public EventType type() {
    return EventType.RDD_REGISTERED;
  }
}
