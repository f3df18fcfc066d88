package dev.reshuffle.scenarios.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.check.Audit;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.ExecutorDecommissioning;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.ExecutorRemoved.Scope;
import dev.reshuffle.core.event.HostRemoved;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRelocated;
import dev.reshuffle.core.event.OutputUnregistered;
import dev.reshuffle.core.event.RddSealed;
import dev.reshuffle.core.event.ReplicaReported;
import dev.reshuffle.core.event.ShuffleCleared;
import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.event.ShuffleRemoved;
import dev.reshuffle.core.outcome.Effect;
import dev.reshuffle.core.outcome.Status;
import dev.reshuffle.core.query.CachedBlock;
import dev.reshuffle.core.query.LookupFailure;
import dev.reshuffle.core.rules.Rules;
import io.vavr.collection.List;
import io.vavr.collection.TreeMap;
import io.vavr.collection.TreeSet;
import io.vavr.control.Option;
import org.junit.jupiter.api.Test;

/** Public bug reports as small histories. The histories and their outcomes are model-labelled. */
class PublicReportsTest {
  private final Audit audit = new Audit(Rules.STRICT);

  PublicReportsTest() {
    List.of("A", "B", "C").forEach(id -> audit.apply(new ExecutorRegistered(id, "h" + id)));
    audit.apply(new ShuffleRegistered(0, 2, 1));
  }

  @Test
  void spark57994_aMigrationReportOvertakesTheRegistration() {
    given(
        new ExecutorDecommissioning("A"),
        relocated(10, "B"),
        registered(0, 10, "A"),
        new ExecutorRemoved("A"));

    assertThat(outputs()).containsExactly("map 0 is 10 on B");
  }

  @Test
  void spark48394_aReplacedAttemptNoLongerMovesItsIndex() {
    given(
        registered(0, 10, "A"),
        new ExecutorRemoved("A"),
        registered(0, 20, "B"),
        relocated(10, "C"));

    assertThat(outputs()).containsExactly("map 0 is 20 on B");
  }

  @Test
  void spark35593_filesThatOutliveTheirExecutorComeBack() {
    given(registered(0, 10, "A"), new ExecutorRemoved("A"), relocated(10, "B"));

    assertThat(outputs()).containsExactly("map 0 is 10 on B");
    assertThat(audit.finish().cost().lostOrdinarily()).isZero();
  }

  @Test
  void spark44345_aMigrationAfterTheCleanupIsNoError() {
    given(registered(0, 10, "A"), new ShuffleRemoved(0));

    assertThat(audit.apply(relocated(10, "B")).status()).isEqualTo(Status.IGNORED);
    assertThat(audit.state().holdsShuffle(0)).isFalse();
  }

  @Test
  void spark41469_onlyTheMapThatDidNotMoveRunsAgain() {
    given(
        registered(0, 10, "A"),
        registered(1, 11, "A"),
        new ExecutorDecommissioning("A"),
        relocated(10, "B"));

    assertThat(audit.apply(new ExecutorRemoved("A")).effects())
        .containsExactly(new Effect.RerunMap(0, 1, 11));
    assertThat(outputs()).containsExactly("map 0 is 10 on B");
  }

  @Test
  void spark44635_aFailedFetchFromTheOldAddressChangesNothing() {
    given(
        registered(0, 10, "A"),
        relocated(10, "B"),
        new ExecutorRemoved("A"),
        new OutputUnregistered(0, 0, "A"));

    assertThat(outputs()).containsExactly("map 0 is 10 on B");
  }

  @Test
  void spark32003_outputsCanGoAfterTheBlocks() {
    given(registered(0, 10, "A"), registered(1, 11, "A"), new ExecutorRemoved("A", Scope.BLOCKS));
    assertThat(outputs()).hasSize(2);

    given(new OutputUnregistered(0, 0, "A"), new ExecutorRemoved("A", Scope.OUTPUTS));
    assertThat(outputs()).isEmpty();
  }

  @Test
  void spark19753_aHostTakesTheOutputsOfAllItsExecutors() {
    given(
        new ExecutorRegistered("D", "hA"),
        registered(0, 10, "A"),
        registered(1, 11, "D"),
        new HostRemoved("hA"));

    assertThat(audit.state().missingMaps(0).get()).containsExactly(0, 1);
    assertThat(audit.state().output(0, 0)).isEmpty();
  }

  @Test
  void spark41360_aLostExecutorCannotReportItsWayBack() {
    given(new ReplicaReported(3, 0, "A"), new ExecutorRemoved("A"), new ReplicaReported(3, 0, "A"));

    assertThat(audit.state().replicas(3, 0)).isEmpty();
  }

  @Test
  void spark41360_anExecutorDroppedAfterAFailedFetchMayReturn() {
    given(
        new ReplicaReported(3, 0, "A"), new ExecutorRemoved("A", Scope.BOTH, true, Option.none()));
    assertThat(audit.state().replicas(3, 0)).isEmpty();

    given(new ReplicaReported(3, 0, "A"), registered(0, 10, "A"));
    assertThat(audit.state().replicas(3, 0)).containsExactly("A");
    assertThat(outputs()).containsExactly("map 0 is 10 on A");
  }

  @Test
  void spark45182_aStragglerDoesNotCompleteTheNewStageAttempt() {
    given(
        registered(0, 10, "A"),
        new ShuffleCleared(0, Option.some(20L)),
        registered(0, 20, "A"),
        registered(1, 11, "B"));

    assertThat(outputs()).containsExactly("map 0 is 20 on A");
  }

  @Test
  void spark58107_theSealOutlivesTheLastReplica() {
    given(
        new ReplicaReported(3, 0, "A", 1),
        new ReplicaReported(3, 0, "B", 2),
        new RddSealed(3, TreeMap.of(0, 1L)));
    assertThat(audit.state().replicas(3, 0)).containsExactly("A");

    given(new ExecutorRemoved("A"), new ReplicaReported(3, 0, "C", 2));
    assertThat(audit.state().block(3, 0))
        .containsExactly(new CachedBlock(3, 0, TreeSet.empty(), Option.some(1L)));

    given(new ReplicaReported(3, 0, "C", 1));
    assertThat(audit.state().replicas(3, 0)).containsExactly("C");
  }

  @Test
  void celeborn2460_aRemovedShuffleIsNotAnEmptyOne() {
    given(registered(0, 10, "A"), new ShuffleRemoved(0));

    assertThat(audit.state().mapSizesByExecutor(0, 0, 2, 0, 1).getLeft())
        .isEqualTo(new LookupFailure.Removed(0));
  }

  @Test
  void uniffle1512_anyLongIsAnAttempt() {
    given(registered(0, 2_097_152, "A"), registered(1, Long.MAX_VALUE, "A"));

    assertThat(outputs())
        .containsExactly("map 0 is 2097152 on A", "map 1 is " + Long.MAX_VALUE + " on A");
  }

  private void given(Event... events) {
    List.of(events).forEach(audit::apply);
    assertThat(audit.finish().findings()).isEmpty();
  }

  private List<String> outputs() {
    return audit
        .state()
        .outputs(0)
        .map(it -> "map " + it.mapIndex() + " is " + it.mapId() + " on " + it.executor())
        .toList();
  }

  private static Event registered(int mapIndex, long mapId, String executor) {
    return new OutputRegistered(0, mapIndex, mapId, executor);
  }

  private static Event relocated(long mapId, String executor) {
    return new OutputRelocated(0, mapId, executor);
  }
}
