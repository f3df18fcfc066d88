package dev.reshuffle.benchmarks.work;

import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.RddRemoved;
import dev.reshuffle.core.event.RddSealed;
import dev.reshuffle.core.event.ReplicaReported;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The reports about many small, sealed RDDs. */
public final class Checkpoints {
  public static final int RDDS = 10_000;
  public static final int PARTITIONS = 10;

  private static final int REMOVED = 250;

  private Checkpoints() {}

  /** Each partition of one RDD is cached, and then the RDD is sealed. */
  public static Stream<Event> cachedAndSealed(MapStage cluster, int rdd) {
    return Stream.concat(
        IntStream.range(0, PARTITIONS)
            .mapToObj(
                partition -> {
                  int block = rdd * PARTITIONS + partition;
                  return new ReplicaReported(rdd, partition, cluster.executor(block), 31L * block);
                }),
        Stream.of(new RddSealed(rdd)));
  }

  static Stream<Event> all(MapStage cluster) {
    return IntStream.range(0, RDDS).boxed().flatMap(rdd -> cachedAndSealed(cluster, rdd));
  }

  /** So few that about 10,000 are there for each. */
  static Stream<Event> removals() {
    return IntStream.range(0, REMOVED).mapToObj(i -> new RddRemoved(i * (RDDS / REMOVED)));
  }
}
