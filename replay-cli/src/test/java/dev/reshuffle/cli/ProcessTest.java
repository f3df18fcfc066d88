package dev.reshuffle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.event.RddRemoved;
import dev.reshuffle.store.Coordinator;
import io.vavr.collection.List;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a real process shows: pipes, and a log that another process is writing. */
class ProcessTest {
  @TempDir Path folder;

  @Test
  void aClosedPipeEndsQuietly() throws Exception {
    Path history =
        Files.writeString(
            folder.resolve("long.jsonl"), "{\"type\":\"rdd-removed\",\"rdd\":1}\n".repeat(50_000));
    Process log = start("log", history);

    try (BufferedReader out = log.inputReader(StandardCharsets.UTF_8)) {
      assertThat(out.readLine()).contains("RDD 1 removed");
    }

    assertThat(log.getErrorStream().readAllBytes()).isEmpty();
    assertThat(log.waitFor()).isZero();
  }

  @Test
  void followPrintsEventsAsTheyAreWritten() throws Exception {
    Path directory = folder.resolve("log");
    try (Coordinator coordinator = Coordinator.open(directory).get()) {
      assertThat(coordinator.submit(new RddRemoved(1)).isRight()).isTrue();
      Process log = start("log", directory, "--follow", "--type", "rdd-removed");
      try (BufferedReader out = log.inputReader(StandardCharsets.UTF_8)) {
        assertThat(out.readLine()).contains("RDD 1 removed");
        assertThat(coordinator.submit(new RddRemoved(2)).isRight()).isTrue();
        assertThat(out.readLine()).contains("RDD 2 removed");
      } finally {
        log.destroyForcibly().waitFor();
      }
    }
  }

  private static Process start(Object... arguments) throws IOException {
    return new ProcessBuilder(
            Run.javaCommand().appendAll(List.of(arguments).map(Object::toString)).asJava())
        .start();
  }
}
