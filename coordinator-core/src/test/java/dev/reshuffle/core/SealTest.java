package dev.reshuffle.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.check.FindingKind;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.RddRegistered;
import dev.reshuffle.core.event.RddRemoved;
import dev.reshuffle.core.event.RddSealed;
import dev.reshuffle.core.event.ReplicaDropped;
import dev.reshuffle.core.event.ReplicaReported;
import dev.reshuffle.core.outcome.Effect;
import dev.reshuffle.core.outcome.Outcome;
import dev.reshuffle.core.outcome.Reason;
import dev.reshuffle.core.outcome.Status;
import dev.reshuffle.core.query.CachedBlock;
import dev.reshuffle.core.rules.Preset;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.core.rules.Switch;
import io.vavr.collection.List;
import io.vavr.collection.TreeMap;
import io.vavr.collection.TreeSet;
import io.vavr.control.Option;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SealTest {
  private static final Rules SPARK = Rules.of(Preset.SPARK_4_3);

  static List<Event> lastReplicaGoes() {
    return List.of(new ReplicaDropped(3, 0, "A"), new ExecutorRemoved("A"));
  }

  @ParameterizedTest
  @MethodSource("lastReplicaGoes")
  void theSealOutlivesTheLastReplica(Event loss) {
    for (Rules rules : List.of(SPARK, Rules.STRICT)) {
      SmallCluster cluster = new SmallCluster(rules);
      cluster.apply(new ReplicaReported(3, 0, "A", 1), new RddSealed(3), loss);

      assertThat(cluster.apply(new ReplicaReported(3, 0, "B", 2)))
          .isEqualTo(
              new Outcome(Reason.DIVERGENT_REPLICA, List.of(new Effect.EvictReplica(3, 0, "B"))));
      assertThat(cluster.apply(new ReplicaReported(3, 0, "C", 1)).status())
          .isEqualTo(Status.APPLIED);
      assertThat(cluster.state().replicas(3, 0)).containsExactly("C");
      assertThat(cluster.kinds()).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("lastReplicaGoes")
  void withoutTombstonesTheVersionSwitches(Event loss) {
    SmallCluster cluster = new SmallCluster(SPARK.with(Switch.SEAL_TOMBSTONES, false));

    cluster.apply(
        new ReplicaReported(3, 0, "A", 1),
        new RddSealed(3),
        loss,
        new ReplicaReported(3, 0, "B", 2));

    assertThat(cluster.kinds()).containsExactly(FindingKind.VERSION_SWITCH);
  }

  @Test
  void aTieGoesToTheLowestChecksumAndASecondSealChangesNothing() {
    SmallCluster cluster = new SmallCluster(SPARK);

    cluster.apply(
        new ReplicaReported(3, 0, "A", 5),
        new ReplicaReported(3, 0, "B", -2),
        new RddSealed(3),
        new RddSealed(3, TreeMap.of(0, 5L)));

    assertThat(cluster.state().blocks().toList())
        .containsExactly(new CachedBlock(3, 0, TreeSet.of("B"), Option.some(-2L)));
  }

  @Test
  void aStatedChecksumBeatsTheVote() {
    SmallCluster cluster = new SmallCluster(SPARK);

    cluster.apply(
        new ReplicaReported(3, 0, "A", 5),
        new ReplicaReported(3, 0, "B", 5),
        new ReplicaReported(3, 0, "C", 9),
        new RddSealed(3, TreeMap.of(0, 9L)));

    assertThat(cluster.state().replicas(3, 0)).containsExactly("C");
  }

  @Test
  void removingTheRddReclaimsItsTombstonesAndRegisteringItStartsAfresh() {
    SmallCluster cluster = new SmallCluster(Rules.STRICT);
    cluster.apply(
        new ReplicaReported(3, 0, "A", 1),
        new RddSealed(3),
        new ExecutorRemoved("A"),
        new RddRemoved(3));

    assertThat(cluster.apply(new ReplicaReported(3, 0, "B", 2)).reason())
        .isEqualTo(Reason.RDD_REMOVED);
    assertThat(cluster.state().holdsBlock(3, 0)).isFalse();

    cluster.apply(new RddRegistered(3), new ReplicaReported(3, 0, "B", 2));
    assertThat(cluster.state().blocks().toList())
        .containsExactly(new CachedBlock(3, 0, TreeSet.of("B"), Option.none()));
    assertThat(cluster.kinds()).isEmpty();
  }
}
