package dev.reshuffle.core.query;

/**
 * An available map output.
 *
 * @param shuffle the shuffle that it belongs to
 * @param mapIndex the map that it belongs to
 * @param mapId the task attempt that wrote it
 * @param executor where to fetch it
 */
public record MapOutput(int shuffle, int mapIndex, long mapId, String executor) {}
