package dev.reshuffle.core.event;

/**
 * An executor will leave soon.
 *
 * @param executor its id
 */
public record ExecutorDecommissioning(String executor) implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public ExecutorDecommissioning {
    Fields.name("executor", executor);
  }

  @Override
  public EventType type() {
    return EventType.EXECUTOR_DECOMMISSIONING;
  }
}
