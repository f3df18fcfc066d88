package dev.reshuffle.core;

import static dev.reshuffle.core.SmallCluster.registered;
import static dev.reshuffle.core.SmallCluster.relocated;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.check.Finding;
import dev.reshuffle.core.check.FindingKind;
import dev.reshuffle.core.check.Subject;
import dev.reshuffle.core.event.ExecutorDecommissioning;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.HostRemoved;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRepaired;
import dev.reshuffle.core.event.OutputUnregistered;
import dev.reshuffle.core.event.ReplicaReported;
import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.event.ShuffleRemoved;
import dev.reshuffle.core.event.Sizes;
import dev.reshuffle.core.outcome.Outcome;
import dev.reshuffle.core.outcome.Reason;
import dev.reshuffle.core.outcome.Status;
import dev.reshuffle.core.query.ShuffleBlock;
import dev.reshuffle.core.rules.Preset;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.core.rules.Switch;
import io.vavr.collection.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RelocationTest {
  private static final Rules SPARK = Rules.of(Preset.SPARK_4_3);

  @ParameterizedTest
  @EnumSource(names = {"SPARK_4_3", "STRICT"})
  void theLatestEarlyRelocationIsAppliedAtRegistration(Preset preset) {
    SmallCluster cluster = new SmallCluster(Rules.of(preset));

    assertThat(cluster.apply(relocated(7, "B"), relocated(7, "C")).status())
        .isEqualTo(Status.BUFFERED);
    assertThat(cluster.apply(registered(7, "A")).reason()).isEqualTo(Reason.REDIRECTED);
    assertThat(cluster.location()).containsExactly("C");
  }

  @ParameterizedTest
  @EnumSource(names = {"SPARK_4_3", "STRICT"})
  void aBufferedRelocationIsFreedWithItsShuffle(Preset preset) {
    SmallCluster buffering = new SmallCluster(Rules.of(preset));
    SmallCluster plain = new SmallCluster(Rules.of(preset));

    buffering.apply(relocated(7, "B"), new ShuffleRemoved(0));
    plain.apply(new ShuffleRemoved(0));

    assertThat(buffering.state()).isEqualTo(plain.state());
  }

  @Test
  void withoutBufferingTheOutputIsLost() {
    SmallCluster cluster = new SmallCluster(SPARK.with(Switch.BUFFER_RACING_MIGRATIONS, false));

    assertThat(cluster.apply(relocated(7, "B")).reason()).isEqualTo(Reason.UNTRACKED_OUTPUT);
    cluster.apply(registered(7, "A"), new ExecutorRemoved("A"));

    assertThat(cluster.verdict().findings())
        .containsExactly(
            new Finding(
                FindingKind.LOST_OUTPUT,
                6,
                new Subject.Output(0, 0, 7),
                List.of(4L, 5L),
                List.of("B"),
                false,
                false));
  }

  @Test
  void strictServesTheNewestStayingCopyAndFallsBack() {
    SmallCluster cluster = new SmallCluster(Rules.STRICT);

    cluster.apply(
        registered(7, "A"), relocated(7, "B"), relocated(7, "C"), new ExecutorDecommissioning("C"));
    assertThat(cluster.location()).containsExactly("B");
    cluster.apply(new ExecutorDecommissioning("A"), new OutputUnregistered(0, 0, "B"));
    assertThat(cluster.location()).containsExactly("C");
    cluster.apply(new HostRemoved("host-C"));
    assertThat(cluster.location()).containsExactly("A");
  }

  @Test
  void whatARemovalVoidedStaysVoidWhenTheIdReturns() {
    SmallCluster cluster = new SmallCluster(Rules.STRICT);

    cluster.apply(
        relocated(7, "B"),
        new ExecutorRemoved("B"),
        new ExecutorRegistered("B", "host-B"),
        registered(7, "A"));

    assertThat(cluster.location()).containsExactly("A");
  }

  @Test
  void anExecutorThatNeverRegisteredHoldsOutputsButNoReplicas() {
    SmallCluster cluster = new SmallCluster(Rules.STRICT);

    Outcome replica =
        cluster.apply(
            registered(7, "A"), relocated(7, "fallback"), new ReplicaReported(1, 0, "fallback"));

    assertThat(cluster.location()).containsExactly("fallback");
    assertThat(replica.reason()).isEqualTo(Reason.UNREGISTERED_EXECUTOR);
  }

  @ParameterizedTest
  @EnumSource
  void aRepairMakesTheAttemptLiveWithItsSizes(Preset preset) {
    SmallCluster cluster = new SmallCluster(Rules.of(preset));

    cluster.apply(
        new OutputRegistered(0, 0, 7, "A", Sizes.of(0, 10)),
        new ExecutorRemoved("A"),
        new OutputRepaired(0, 0, 7, "B"));

    assertThat(cluster.state().mapSizesByExecutor(0, 0, 1, 0, 2).get().byExecutor().get("B").get())
        .containsExactly(new ShuffleBlock(0, 7, 1, 10));
  }

  @ParameterizedTest
  @EnumSource
  void registeringAShuffleTwiceIsRejectedAndChangesNothing(Preset preset) {
    SmallCluster cluster = new SmallCluster(Rules.of(preset));
    cluster.apply(registered(7, "A"));
    State before = cluster.state();

    assertThat(cluster.apply(new ShuffleRegistered(0, 9, 9)).status()).isEqualTo(Status.REJECTED);
    assertThat(cluster.state()).isEqualTo(before);
  }
}
