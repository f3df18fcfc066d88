package dev.reshuffle.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.State;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.HistoryStarted;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.store.history.DamagedLogException;
import dev.reshuffle.store.internal.queue.Disk;
import dev.reshuffle.store.log.StoredLog;
import dev.reshuffle.store.testing.Histories;
import dev.reshuffle.store.testing.Logs;
import io.vavr.collection.List;
import io.vavr.control.Try;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** Whatever happens to one file, a reader gets the whole history or a report of damage. */
@StatisticsReport(onFailureOnly = true)
class AnyDamageTest {
  private static final List<Event> EVENTS = Histories.busy(240);
  private static final State STATE = Histories.fold(Rules.STRICT, EVENTS);

  private static Path log;
  private static List<Path> files;

  @BeforeContainer
  static void writeSegmentsAndSnapshots() throws IOException {
    log = Files.createTempDirectory("reshuffle");
    EVENTS
        .grouped(120)
        .forEach(part -> Coordinators.write(log, Coordinators.small(2500, 100), part, 7));
    files = Logs.segments(log).appendAll(Logs.snapshots(log)).append(Logs.head(log));
  }

  @AfterContainer
  static void deleteLog() throws IOException {
    Disk.REAL.delete(log);
  }

  @Property(seed = "1", tries = 1000)
  void whateverByteIsChanged(@ForAll Random where, @ForAll @IntRange(min = 1, max = 255) int bits)
      throws IOException {
    Path file = files.get(where.nextInt(files.size()));
    byte[] original = Files.readAllBytes(file);
    Logs.flip(file, where.nextInt(original.length), bits);
    requireWholeOrDamaged(file, original);
  }

  @Property(seed = "2", tries = 300)
  void whereverAFileIsCut(@ForAll Random where) throws IOException {
    Path file = files.get(where.nextInt(files.size()));
    byte[] original = Files.readAllBytes(file);
    Logs.cut(file, where.nextInt(original.length));
    requireWholeOrDamaged(file, original);
  }

  private static void requireWholeOrDamaged(Path file, byte[] original) throws IOException {
    ArrayList<Event> read = new ArrayList<>();
    try {
      Try<Void> reading =
          Try.run(() -> StoredLog.open(log).forEach((entry, at) -> read.add(entry.event())));
      Try<State> state = Try.of(() -> StoredLog.open(log).state(Rules.STRICT).state());
      List<Event> all = EVENTS.prepend(new HistoryStarted(Rules.STRICT));

      if (reading.isSuccess()) {
        assertThat(List.ofAll(read)).isEqualTo(all);
        assertThat(state.get()).isEqualTo(STATE);
      } else {
        DamagedLogException damage = (DamagedLogException) reading.getCause();
        assertThat(List.ofAll(read)).isEqualTo(all.take((int) damage.goodEvents()));
        assertThat(state.getCause()).hasMessage(damage.getMessage());
      }
      Statistics.collect(reading.isSuccess());
      Statistics.coverage(
          coverage -> {
            coverage.check(true).percentage(share -> share > 10);
            coverage.check(false).percentage(share -> share > 10);
          });
    } finally {
      Files.write(file, original);
    }
  }
}
