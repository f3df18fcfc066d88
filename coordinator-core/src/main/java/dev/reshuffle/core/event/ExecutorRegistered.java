package dev.reshuffle.core.event;

/**
 * An executor joined. It also brings a removed id back; what the removal voided stays void.
 *
 * @param executor its id
 * @param host the host that it runs on
 */
public record ExecutorRegistered(String executor, String host) implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public ExecutorRegistered {
    Fields.name("executor", executor);
    Fields.name("host", host);
  }

  @Override
  public EventType type() {
    return EventType.EXECUTOR_REGISTERED;
  }
}
