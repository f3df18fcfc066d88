package dev.reshuffle.core.event;

/**
 * A bucketed table is gone.
 *
 * @param table its name
 */
public record TableRemoved(String table) implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public TableRemoved {
    Fields.name("table", table);
  }

  @Override
  public EventType type() {
    return EventType.TABLE_REMOVED;
  }
}
