package dev.reshuffle.core.event;

/**
 * A task attempt says how many shuffle blocks it wrote, before or after its output registers.
 *
 * @param shuffle the shuffle that it wrote
 * @param mapIndex which of the maps it ran
 * @param mapId the task attempt
 * @param counts the number of blocks in each partition
 */
public record BlocksRegistered(int shuffle, int mapIndex, long mapId, BlockCounts counts)
    implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public BlocksRegistered {
    Fields.atLeast(0, "shuffle", shuffle);
    Fields.present("counts", counts);
  }

  @Override
  public EventType type() {
    return EventType.BLOCKS_REGISTERED;
  }
}
