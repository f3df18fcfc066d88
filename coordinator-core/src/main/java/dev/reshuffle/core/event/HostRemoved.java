package dev.reshuffle.core.event;

/**
 * The shuffle files now on a host are gone. Its executors have removals of their own.
 *
 * @param host its name
 */
public record HostRemoved(String host) implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public HostRemoved {
    Fields.name("host", host);
  }

  @Override
  public EventType type() {
    return EventType.HOST_REMOVED;
  }
}
