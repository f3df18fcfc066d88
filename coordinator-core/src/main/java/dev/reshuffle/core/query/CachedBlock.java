package dev.reshuffle.core.query;

import io.vavr.collection.SortedSet;
import io.vavr.control.Option;

/**
 * A cached block that has a replica, a seal or both.
 *
 * @param rdd the RDD that it belongs to
 * @param partition its partition
 * @param executors the holders of its listed replicas
 * @param seal the only checksum that a replica may have
 */
public record CachedBlock(int rdd, int partition, SortedSet<String> executors, Option<Long> seal) {}
