package dev.reshuffle.core.event;

/**
 * A fetch of an output from an executor failed.
 *
 * @param shuffle the shuffle of the output
 * @param mapIndex the map that it belongs to
 * @param executor where the fetch failed
 */
public record OutputUnregistered(int shuffle, int mapIndex, String executor) implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public OutputUnregistered {
    Fields.atLeast(0, "shuffle", shuffle);
    Fields.name("executor", executor);
  }

  @Override
  public EventType type() {
    return EventType.OUTPUT_UNREGISTERED;
  }
}
