package dev.reshuffle.core.query;

import io.vavr.collection.Set;
import io.vavr.control.Option;

/** The few questions that the checker asks. Any tracker that answers them can be checked. */
public interface StateView {

  /** The attempt that is served for a map, and from where; none if the output is missing. */
  Option<MapOutput> output(int shuffle, int mapIndex);

  /** The executors that are listed as holding a cached block. */
  Set<String> replicas(int rdd, int partition);

  /** Whether anything is kept for the shuffle, apart from the fact that it was removed. */
  boolean holdsShuffle(int shuffle);

  /** Whether anything is kept for the block: a replica or a seal. */
  boolean holdsBlock(int rdd, int partition);
}
