package dev.reshuffle.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.RddSealed;
import dev.reshuffle.core.event.ReplicaDropped;
import dev.reshuffle.core.event.ReplicaReported;
import dev.reshuffle.core.rules.Preset;
import dev.reshuffle.core.rules.Rules;
import io.vavr.collection.List;
import org.junit.jupiter.api.Test;

/** The reducer's less travelled paths for replicas. */
class ReplicaEdgesTest {
  private final SmallCluster strict = new SmallCluster(Rules.STRICT);
  private final SmallCluster spark = new SmallCluster(Rules.of(Preset.SPARK_4_3));

  @Test
  void onlyStrictUnlistsAHolderWhoseContentChanged() {
    both(new ReplicaReported(0, 0, "A", 1), new RddSealed(0), new ReplicaReported(0, 0, "A", 2));

    assertListed(List.empty(), List.of("A"));
  }

  @Test
  void onlySparkLetsAnEarlierChecksumStand() {
    both(
        new ReplicaReported(0, 0, "A", 1),
        new ReplicaReported(0, 0, "A"),
        new ReplicaReported(0, 0, "B", 2),
        new RddSealed(0));

    assertListed(List.of("B"), List.of("A"));
  }

  @Test
  void onlySparkKeepsAnUncheckedReplicaAtTheSeal() {
    both(new ReplicaReported(0, 0, "A", 1), new ReplicaReported(0, 0, "B"), new RddSealed(0));

    assertListed(List.of("A"), List.of("A", "B"));
  }

  @Test
  void onlyStrictSealsABlockByItsFirstLateReport() {
    both(new RddSealed(0), new ReplicaReported(0, 0, "A", 1), new ReplicaReported(0, 0, "B", 2));

    assertListed(List.of("A"), List.of("A", "B"));
  }

  @Test
  void anExecutorsOtherBlocksStillGoWithItAfterOneWasDropped() {
    both(
        new ReplicaReported(0, 0, "A"),
        new ReplicaReported(0, 1, "A"),
        new ReplicaDropped(0, 1, "A"),
        new ExecutorRemoved("A"));

    assertListed(List.empty(), List.empty());
  }

  @Test
  void theMajorityBeatsALowerChecksum() {
    both(
        new ReplicaReported(0, 0, "A", 2),
        new ReplicaReported(0, 0, "B", 2),
        new ReplicaReported(0, 0, "C", 1),
        new RddSealed(0));

    assertListed(List.of("A", "B"), List.of("A", "B"));
  }

  @Test
  void registeringAgainDropsReplicasOnlyOnAnotherHost() {
    both(
        new ReplicaReported(0, 0, "A"),
        new ReplicaReported(0, 0, "B"),
        new ExecutorRegistered("A", "host-A"),
        new ExecutorRegistered("B", "other"));

    assertListed(List.of("A"), List.of("A"));
  }

  @Test
  void aDroppedReplicaLeavesNothingBehind() {
    State before = strict.state();
    strict.apply(new ReplicaReported(0, 0, "A"), new ReplicaDropped(0, 0, "A"));

    assertThat(strict.state()).isEqualTo(before);
  }

  private void both(Event... events) {
    strict.apply(events);
    spark.apply(events);
  }

  private void assertListed(List<String> underStrict, List<String> underSpark) {
    assertThat(strict.state().replicas(0, 0)).containsExactlyElementsOf(underStrict);
    assertThat(spark.state().replicas(0, 0)).containsExactlyElementsOf(underSpark);
  }
}
