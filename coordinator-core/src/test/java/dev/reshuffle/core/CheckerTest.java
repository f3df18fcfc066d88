package dev.reshuffle.core;

import static dev.reshuffle.core.SmallCluster.registered;
import static dev.reshuffle.core.SmallCluster.relocated;
import static dev.reshuffle.core.event.OutputRelocated.UNKNOWN_PEER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.check.Checked;
import dev.reshuffle.core.check.Checker;
import dev.reshuffle.core.check.Cost;
import dev.reshuffle.core.check.Finding;
import dev.reshuffle.core.check.FindingKind;
import dev.reshuffle.core.check.Subject;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.EvidenceMissing;
import dev.reshuffle.core.event.ExecutorDecommissioning;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.HostRemoved;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRepaired;
import dev.reshuffle.core.event.RddRemoved;
import dev.reshuffle.core.event.ReplicaReported;
import dev.reshuffle.core.event.ShuffleCleared;
import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.event.ShuffleRemoved;
import dev.reshuffle.core.rules.Preset;
import dev.reshuffle.core.rules.Rules;
import io.vavr.Tuple;
import io.vavr.collection.List;
import io.vavr.control.Option;
import org.junit.jupiter.api.Test;

class CheckerTest {
  private final SmallCluster cluster = new SmallCluster(Rules.of(Preset.SPARK_4_2));

  @Test
  void anOutputThatDiesWithItsOnlyCopyIsCountedAndNoFinding() {
    cluster.apply(
        registered(7, "A"),
        new ExecutorRemoved("A"),
        new OutputRegistered(0, 0, 8, "B", Option.none(), Option.some(1500L)));

    assertThat(cluster.kinds()).isEmpty();
    assertThat(cluster.verdict().cost()).isEqualTo(new Cost(0, 1, 1, 1500));
  }

  @Test
  void theOriginDoesNotCountOnceTheOutputHasMoved() {
    cluster.apply(registered(7, "A"), relocated(7, "B"), new ExecutorRemoved("B"));

    assertThat(cluster.location()).isEmpty();
    assertThat(cluster.kinds()).isEmpty();
  }

  @Test
  void aCopyOnALeavingExecutorDoesNotCount() {
    cluster.apply(
        relocated(7, "B"),
        registered(7, "A"),
        new ExecutorDecommissioning("B"),
        new ExecutorRemoved("A"));

    assertThat(cluster.kinds()).isEmpty();
  }

  @Test
  void aCopyReportedOnADeadExecutorNeverCounts() {
    cluster.apply(
        new ExecutorRemoved("B"),
        relocated(7, "B"),
        new ExecutorRegistered("B", "host-B"),
        registered(7, "A"),
        new ExecutorRemoved("A"));

    assertThat(cluster.kinds()).isEmpty();
  }

  @Test
  void aCopyOnAnUnknownPeerMakesAProbableFinding() {
    cluster.apply(
        relocated(7, UNKNOWN_PEER),
        registered(7, "A"),
        new ExecutorRemoved("B"),
        new ExecutorRemoved("A"));

    assertThat(cluster.verdict().findings().map(Finding::probable)).containsExactly(true);
  }

  @Test
  void aCopyOnAnUnknownPeerGoesWithAllThatCouldHaveReceivedIt() {
    cluster.apply(
        relocated(7, UNKNOWN_PEER),
        registered(7, "A"),
        new ExecutorRegistered("late", "host-D"),
        new ExecutorRemoved("B"),
        new HostRemoved("host-C"),
        new ExecutorRemoved("A"));

    assertThat(cluster.kinds()).isEmpty();
  }

  @Test
  void aRepairedFindingStays() {
    cluster.apply(
        relocated(7, "B"),
        registered(7, "A"),
        new ExecutorRemoved("A"),
        new OutputRepaired(0, 0, 7, "B"));

    assertThat(cluster.verdict().findings().map(Finding::repaired)).containsExactly(true);
  }

  @Test
  void aFaultIsReportedOnce() {
    cluster.apply(
        new ExecutorRemoved("A"),
        registered(7, "A"),
        relocated(7, "A"),
        new ExecutorDecommissioning("A"));

    assertThat(cluster.verdict().findings().map(it -> Tuple.of(it.kind(), it.at())))
        .containsExactly(Tuple.of(FindingKind.DEAD_LOCATION, 5L));
  }

  @Test
  void aStragglerBelowTheFirstMapIdIsStale() {
    cluster.apply(new ShuffleCleared(0, Option.some(20L)), registered(11, "B"));

    assertThat(cluster.kinds()).containsExactly(FindingKind.STALE_OUTPUT);
  }

  @Test
  void aTrackerThatForgetsNothingIsFoundOut() {
    List<Event> filling =
        List.of(
            new ExecutorRegistered("A", "a"),
            new ShuffleRegistered(0, 1, 1),
            new ReplicaReported(3, 0, "A"),
            registered(7, "A"));
    State frozen =
        filling.foldLeft(
            State.EMPTY, (state, event) -> Reducer.reduce(Rules.STRICT, state, event).state());
    Checker checker = Checker.EMPTY;
    List<Finding> findings = List.empty();
    for (Event event :
        filling.appendAll(
            List.of(new ExecutorRemoved("A"), new ShuffleRemoved(0), new RddRemoved(3)))) {
      Checked checked = checker.after(0, event, frozen);
      checker = checked.checker();
      findings = findings.appendAll(checked.findings());
    }

    assertThat(findings.map(it -> Tuple.of(it.kind(), it.subject())))
        .contains(
            Tuple.of(FindingKind.DEAD_LOCATION, new Subject.Output(0, 0, 7)),
            Tuple.of(FindingKind.DEAD_LOCATION, new Subject.Block(3, 0)),
            Tuple.of(FindingKind.LEAK, new Subject.Shuffle(0)),
            Tuple.of(FindingKind.LEAK, new Subject.Block(3, 0)));
  }

  @Test
  void whatTheSourceCannotShowIsListedOnce() {
    EvidenceMissing gap = new EvidenceMissing("seals", "not logged");

    cluster.apply(gap, gap);

    assertThat(cluster.verdict().unchecked()).containsExactly(gap);
  }
}
