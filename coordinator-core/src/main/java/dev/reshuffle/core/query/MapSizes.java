package dev.reshuffle.core.query;

import io.vavr.collection.Seq;
import io.vavr.collection.SortedMap;

/**
 * What to fetch from where.
 *
 * @param byExecutor each executor's blocks, by map index and then reducer; none has no blocks
 */
public record MapSizes(SortedMap<String, Seq<ShuffleBlock>> byExecutor) {}
