package dev.reshuffle.core.blockid;

/**
 * Names a block within a shuffle. Every non-negative int works in each field. The task attempt is
 * no part of it: a {@link ReadPlan} says which attempt is read for each map.
 *
 * @param mapIndex the map that wrote it
 * @param partitionId the partition that it belongs to
 * @param sequenceNo its place, from 0, among that map's blocks for that partition
 */
public record BlockId(int mapIndex, int partitionId, int sequenceNo) {

  /** Throws {@link IllegalArgumentException} if a field is negative. */
  public BlockId {
    if (mapIndex < 0 || partitionId < 0 || sequenceNo < 0) {
      throw new IllegalArgumentException(
          "a block id cannot be negative: map %d, partition %d, sequence number %d"
              .formatted(mapIndex, partitionId, sequenceNo));
    }
  }
}
