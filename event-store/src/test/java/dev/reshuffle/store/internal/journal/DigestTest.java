package dev.reshuffle.store.internal.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.HistoryStarted;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRelocated;
import dev.reshuffle.core.event.RddRemoved;
import dev.reshuffle.core.event.RddSealed;
import dev.reshuffle.core.event.ReplicaReported;
import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.event.Sizes;
import dev.reshuffle.core.rules.Preset;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.store.Coordinator;
import dev.reshuffle.store.history.Snapshot;
import dev.reshuffle.store.internal.queue.Cursor;
import dev.reshuffle.store.internal.queue.Disk;
import dev.reshuffle.store.internal.queue.Document;
import dev.reshuffle.store.internal.queue.DocumentWriter;
import dev.reshuffle.store.log.StoredLog;
import dev.reshuffle.store.log.Verification;
import dev.reshuffle.store.testing.Histories;
import io.vavr.collection.List;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DigestTest {
  private static final List<Event> RACE =
      List.of(
          new ShuffleRegistered(0, 2, 1),
          new OutputRelocated(0, 17, "2"),
          new OutputRegistered(0, 0, 17, "1"),
          new RddRemoved(1));

  @TempDir Path log;

  private static String digest(Event... events) {
    return Digest.of(new Snapshot(0, Histories.fold(Rules.STRICT, List.of(events)))).sha256();
  }

  @Test
  void aDigestCoversWhatReplayShowsAndNothingElse() {
    Event shuffle = new ShuffleRegistered(0, 2, 1);
    Event holder = new ExecutorRegistered("1", "a");
    String plain = digest(shuffle, new OutputRegistered(0, 0, 17, "1"));

    assertThat(
            digest(
                holder,
                new ShuffleRegistered(0, 2, 2),
                new OutputRegistered(0, 0, 17, "1", Sizes.of(5, 6)),
                new OutputRelocated(0, 99, "2")))
        .isEqualTo(plain);
    assertThat(
            List.of(
                plain,
                digest(shuffle, new OutputRegistered(0, 1, 17, "1")),
                digest(shuffle, new OutputRegistered(0, 0, 18, "1")),
                digest(shuffle, new OutputRegistered(0, 0, 17, "2")),
                digest(shuffle),
                digest(new ShuffleRegistered(0, 3, 1)),
                digest(holder, new ReplicaReported(0, 0, "1", 5)),
                digest(holder, new ReplicaReported(0, 0, "1", 5), new RddSealed(0))))
        .doesNotHaveDuplicates();
  }

  @Test
  void verifyNamesTheFirstIntervalWhereTheWritersReducerDiffered() throws IOException {
    Tuning often = new Tuning(1 << 20, 2, Disk.REAL);
    Journal.open(log, new HistoryStarted(Rules.STRICT), often, Runnable::run).close();
    // Other rules than the log's stand in for another release's reducer.
    HistoryStarted dropsEarlyMoves = new HistoryStarted(Rules.of(Preset.SPARK_4_2));
    try (Journal journal = Journal.open(log, dropsEarlyMoves, often, Runnable::run)) {
      for (Event event : RACE.appendAll(RACE)) {
        journal.append(new Entry[] {Entry.of(event)});
      }
    }

    assertThat(StoredLog.verify(log)).isEqualTo(new Verification.Diverged(8, 2, 3));
    try (Coordinator coordinator = Coordinator.open(log).get()) {
      assertThat(coordinator.snapshot().events()).isEqualTo(8);
    }
  }

  @Test
  void aDigestOfAnotherVersionIsPassedOver() throws IOException {
    StoredLog.create(log, Histories.of(Rules.STRICT, RACE));
    Cursor end = Recovery.fromStart(log, Rules.STRICT, Long.MAX_VALUE).end();
    try (DocumentWriter writer = new DocumentWriter(log, end, 1 << 20, Disk.REAL)) {
      writer.append(new Document(Document.Kind.DIGEST, 0, ByteBuffer.wrap(new byte[] {2, 4, 0})));
    }

    assertThat(StoredLog.verify(log)).isEqualTo(new Verification.Whole(4, 1));
  }
}
