package dev.reshuffle.core.query;

/**
 * What one map wrote for one reducer.
 *
 * @param mapIndex the map
 * @param mapId the task attempt that ran it
 * @param reducer the reducer
 * @param size the bytes, rounded as Spark rounds them, and never 0
 */
public record ShuffleBlock(int mapIndex, long mapId, int reducer, long size) {}
