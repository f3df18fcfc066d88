package dev.reshuffle.cli.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.vavr.control.Option;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressTest {

  @Test
  void aLongReadDrawsABarAndErasesIt() {
    assertThat(drawnAfter(Duration.ZERO)).contains("reading", "MiB").endsWith("\r\u001b[K");
  }

  @Test
  void aShortReadDrawsNothing() {
    assertThat(drawnAfter(Duration.ofDays(1))).isEmpty();
  }

  private static String drawnAfter(Duration patience) {
    ByteArrayOutputStream terminal = new ByteArrayOutputStream();
    try (Progress progress =
        new Progress(
            Option.some(new PrintStream(terminal, true, StandardCharsets.UTF_8)), patience)) {
      progress.show(1 << 20, 4 << 20);
    }
    return terminal.toString(StandardCharsets.UTF_8);
  }
}
