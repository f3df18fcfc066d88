package dev.reshuffle.store;

import static dev.reshuffle.store.Coordinators.open;
import static dev.reshuffle.store.Coordinators.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.State;
import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.EvidenceMissing;
import dev.reshuffle.core.event.HistoryStarted;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRelocated;
import dev.reshuffle.core.event.RddRegistered;
import dev.reshuffle.core.event.RddRemoved;
import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.event.Sizes;
import dev.reshuffle.core.outcome.Status;
import dev.reshuffle.core.query.MapOutput;
import dev.reshuffle.core.rules.Preset;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.store.history.Snapshot;
import dev.reshuffle.store.log.StoredLog;
import dev.reshuffle.store.log.Verification;
import dev.reshuffle.store.testing.Histories;
import dev.reshuffle.store.testing.Logs;
import io.vavr.collection.Array;
import io.vavr.collection.List;
import io.vavr.collection.Seq;
import io.vavr.control.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CoordinatorTest {
  private static final Rules SPARK = Rules.of(Preset.SPARK_4_2);

  @TempDir Path log;

  @Test
  void aReceiptSaysWhereAnEventWentAndWhatItDid() {
    try (Coordinator coordinator = open(log)) {
      succeed(coordinator.submit(new ShuffleRegistered(0, 1, 1)));
      Receipt early = succeed(coordinator.submit(new OutputRelocated(0, 17, "2")));
      Snapshot before = coordinator.snapshot();
      succeed(coordinator.submit(new OutputRegistered(0, 0, 17, "1")));

      assertThat(early.position()).isEqualTo(2);
      assertThat(early.outcome().status()).isEqualTo(Status.BUFFERED);
      assertThat(before.events()).isEqualTo(3);
      assertThat(before.state().output(0, 0)).isEmpty();
      assertThat(coordinator.snapshot().state().output(0, 0))
          .containsExactly(new MapOutput(0, 0, 17, "2"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void reopeningResumesUnderTheRulesOfTheLog(Durability durability) {
    List<Event> events = Histories.busy(300);
    Options options = Options.DEFAULT.withDurability(durability);
    Coordinators.write(log, options.withRules(SPARK).withApplication("a"), events.take(200), 50);

    try (Coordinator coordinator = open(log, options)) {
      Seq<Receipt> receipts = succeed(coordinator.submitAll(events.drop(200)));

      assertThat(receipts.map(Receipt::position)).isEqualTo(Array.range(201L, 301L));
      assertThat(coordinator.rules()).isEqualTo(SPARK);
      assertThat(coordinator.snapshot())
          .isEqualTo(new Snapshot(301, Histories.fold(SPARK, events)));
    }
    assertThat(Histories.entries(StoredLog.open(log)).map(Entry::event))
        .isEqualTo(events.prepend(new HistoryStarted(SPARK, Option.some("a"))));
    assertThat(StoredLog.verify(log)).isEqualTo(new Verification.Whole(301, 2));
  }

  @Test
  void otherRulesAreRefusedAndTheLogStaysFree() {
    open(log, Options.DEFAULT.withRules(SPARK)).close();

    Failure failure = Coordinator.open(log, Options.DEFAULT.withRules(Rules.STRICT)).getLeft();

    assertThat(failure).isEqualTo(new Failure.OtherRules(log, SPARK, Rules.STRICT));
    assertThat(failure.message()).contains("spark-4.2", "strict");
    open(log, Options.DEFAULT.withRules(SPARK)).close();
  }

  @Test
  void envelopesAreKept() {
    List<Entry> entries = Histories.entries(Histories.everyType()).tail();
    try (Coordinator coordinator = open(log)) {
      succeed(coordinator.submit(entries.head()));
      succeed(coordinator.submitEntries(entries.tail()));
    }
    assertThat(Histories.entries(StoredLog.open(log)).tail()).isEqualTo(entries);
  }

  @Test
  void aBatchWithAHistoryStartedIsRefusedAsAWhole() {
    try (Coordinator coordinator = open(log)) {
      List<Event> batch = List.of(new RddRemoved(1), new HistoryStarted(SPARK));

      assertThat(coordinator.submitAll(batch).getLeft()).isInstanceOf(Failure.Refused.class);
      assertThat(succeed(coordinator.submitAll(List.empty()))).isEmpty();
      assertThat(coordinator.snapshot().events()).isEqualTo(1);
    }
  }

  @Test
  void eventsLargerThanAChronicleDocumentAreKept() {
    Sizes sizes = Sizes.of(LongStream.range(0, 500_000).map(i -> i % 2 << 28).toArray());
    List<Event> events =
        List.of(
            new ShuffleRegistered(0, 2, 500_000),
            new OutputRegistered(0, 0, 1, "1", sizes),
            new EvidenceMissing("all", "x".repeat(3_000_000)),
            new RddRemoved(1));
    Coordinators.write(log, Options.DEFAULT, events, 2);

    assertThat(Histories.submitted(log).equals(events)).isTrue();
  }

  @Test
  void aBatchPastTheLimitIsRefusedAndChangesNothing() {
    Sizes sizes = Sizes.of(LongStream.range(0, 500_000).map(i -> 1L << 28).toArray());
    List<Event> huge = List.fill(110, new OutputRegistered(0, 0, 1, "1", sizes));
    try (Coordinator coordinator = open(log)) {
      Failure failure =
          coordinator.submitAll(huge.prepend(new ShuffleRegistered(0, 1, 1))).getLeft();

      assertThat(failure).isInstanceOf(Failure.Refused.class);
      assertThat(failure.message()).contains("256 MiB");
      assertThat(succeed(coordinator.submit(new RddRegistered(1))).position()).isEqualTo(1);
      assertThat(coordinator.snapshot().state().shuffles().isEmpty()).isTrue();
    }
  }

  @Test
  void aClosedCoordinatorFailsSubmitsAndStillAnswers() {
    Coordinator coordinator = open(log);
    coordinator.close();
    coordinator.close();

    assertThat(coordinator.submit(new RddRemoved(1)).getLeft()).isEqualTo(new Failure.Closed(log));
    assertThat(coordinator.snapshot()).isEqualTo(new Snapshot(1, State.EMPTY));
  }

  @Test
  void aDirectoryOfOtherFilesIsLeftAlone() throws IOException {
    Path notes = Files.writeString(log.resolve("notes.txt"), "mine");

    assertThat(Coordinator.open(log).getLeft()).isInstanceOf(Failure.Refused.class);
    assertThat(Coordinator.open(notes).getLeft()).isInstanceOf(Failure.Refused.class);
    assertThat(Coordinator.open(notes.resolve("below")).getLeft())
        .isInstanceOf(Failure.Storage.class);
    assertThat(Logs.files(log)).containsExactly(notes);
  }

  @Test
  void aSmallLogIsSmallEvenWithoutSparseFiles() throws IOException {
    Coordinators.write(log, Options.DEFAULT, Histories.busy(100), 1);
    open(log).close();

    assertThat(Logs.files(log).map(file -> file.toFile().length()).sum().longValue())
        .isLessThan(8192);
  }
}
