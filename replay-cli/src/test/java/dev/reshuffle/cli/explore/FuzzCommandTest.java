package dev.reshuffle.cli.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.cli.Run;
import io.vavr.collection.Iterator;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FuzzCommandTest {
  @Test
  void itsHistoryFailsCheckAndItsSeedRepeatsIt() {
    Run run = Run.of("fuzz", "--rules", "spark-4.3", "--kind", "leak", "--json");
    String lines = Iterator.ofAll(run.json().get("history")).mkString("\n");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).isEmpty();
    assertThat(
            Run.withInput(lines, "check", "-", "--rules", "spark-4.3", "--json")
                .json()
                .at("/findings/0/kind")
                .asText())
        .as(run.out())
        .isEqualTo("leak");
    assertThat(
            Run.of(
                "fuzz",
                "--rules",
                "spark-4.3",
                "--kind",
                "leak",
                "--json",
                "--seed",
                run.json().get("seed")))
        .isEqualTo(run);
  }

  @Test
  void explainsAndSavesWhatItFinds(@TempDir Path folder) {
    Path saved = folder.resolve("race.yaml");
    Run run = Run.of("fuzz", "--rules", "spark-4.2", "--seed", 1, "--save", saved);

    assertThat(run.prose())
        .contains(
            "Found lost-output", "(seed 1)", "arrived before the registration", "--kind shows one");
    assertThat(Run.of("explore", saved).prose())
        .contains("4 of 4 expectations hold.", "lost-output: shuffle 0");
  }

  @Test
  void findingNothingExitsZero() {
    assertThat(Run.of("fuzz", "--tries", 100, "--seed", 1))
        .isEqualTo(new Run(0, "No finding in 100 histories under strict (seed 1).\n", ""));
    assertThat(Run.of("fuzz", "--tries", 100, "--json").out())
        .startsWith("{\"tries\":100,\"kinds\":[],\"history\":[],");
  }

  @Test
  void refusesBadOptions() {
    assertThat(Run.of("fuzz", "--tries", 0).status()).isEqualTo(2);
    assertThat(Run.of("fuzz", "--kind", "lost").err()).contains("did you mean");
  }
}
