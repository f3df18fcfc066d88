package dev.reshuffle.core.blockid;

import dev.reshuffle.core.event.BlockCounts;
import io.vavr.control.Option;

/**
 * The task attempt that holds a map index.
 *
 * @param mapIndex the map
 * @param mapId the attempt, which may be any long
 * @param counts the blocks that it wrote, if it has registered them
 */
public record Attempt(int mapIndex, long mapId, Option<BlockCounts> counts) {}
