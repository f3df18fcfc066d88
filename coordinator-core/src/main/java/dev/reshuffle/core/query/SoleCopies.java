package dev.reshuffle.core.query;

import io.vavr.collection.List;

/**
 * What would be at risk if an executor left now.
 *
 * @param outputs the map outputs, by shuffle and map index
 * @param blocks the cached blocks, by RDD and partition
 */
public record SoleCopies(List<MapOutput> outputs, List<CachedBlock> blocks) {

  /** Whether the executor may leave without loss. */
  public boolean isEmpty() {
    return outputs.isEmpty() && blocks.isEmpty();
  }
}
