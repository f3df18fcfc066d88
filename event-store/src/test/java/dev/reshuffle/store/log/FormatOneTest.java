package dev.reshuffle.store.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.EvidenceMissing;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.ShuffleRemoved;
import dev.reshuffle.store.Coordinator;
import dev.reshuffle.store.history.History;
import dev.reshuffle.store.testing.Histories;
import dev.reshuffle.store.testing.Logs;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A log that release 0.1.0 wrote. Every later release must open it; never write it again. */
class FormatOneTest {
  private static final Path FIXTURE = Path.of("src/test/resources/format-1");

  @Test
  void itHoldsWhatItAlwaysHeld() {
    StoredLog log = StoredLog.open(FIXTURE);
    History expected = Histories.everyType();

    assertThat(Histories.entries(log).take(31)).isEqualTo(Histories.entries(expected).take(31));
    assertThat(Histories.entries(log).drop(31).map(Entry::event))
        .containsExactly(
            new EvidenceMissing("stored in two parts", "x".repeat(131_072)),
            new OutputRegistered(0, 3, 20, "2"));
    assertThat(log.rules()).isEqualTo(expected.rules());
    assertThat(log.application()).containsExactly("app-1");
  }

  @Test
  void todaysReducerReachesItsDigests() {
    assertThat(StoredLog.verify(FIXTURE)).isEqualTo(new Verification.Whole(33, 2));
  }

  @Test
  void aCoordinatorGoesOnWithIt(@TempDir Path copy) throws IOException {
    try (Coordinator coordinator = Coordinator.open(Logs.copy(FIXTURE, copy)).get()) {
      assertThat(coordinator.submit(new ShuffleRemoved(0)).get().position()).isEqualTo(33);
    }
    assertThat(StoredLog.verify(copy)).isEqualTo(new Verification.Whole(34, 3));
  }
}
