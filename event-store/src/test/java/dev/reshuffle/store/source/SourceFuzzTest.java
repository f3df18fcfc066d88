package dev.reshuffle.store.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.store.history.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Any bytes give a history that can be checked, or an error that names the file. An ordinary build
 * runs only the seeds; docs/sources.md says how to fuzz.
 */
class SourceFuzzTest {
  /** The bytes before this are one file, and those after it another. */
  private static final String BETWEEN_FILES = "\f";

  static Stream<byte[]> histories() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    for (Incident incident : Incident.all()) {
      seeds.add(Files.readAllBytes(incident.trueOrder()));
    }
    seeds.add(
        FileFormsTest.Codec.GZIP.compress(Files.readString(new Incident("host-lost").trueOrder())));
    seeds.add(
        """
        {"type":"history-started","rules":"spark-4.3","switches":{"verifyChecksum":false}}
        {"type":"shuffle-registered","shuffle":0,"maps":2,"reducers":2,"id":"a","after":[]}
        {"type":"output-registered","shuffle":0,"mapIndex":0,"mapId":1,"executor":1,"sizes":[1,9]}
        {"type":"blocks-registered","shuffle":0,"mapIndex":0,"mapId":1,"counts":{"1":3}}
        {"type":"rdd-sealed","rdd":1,"checksums":{"0":7},"source":{"file":"f","line":1}}
        {"type":"table-registered","table":"t","buckets":4,"bucketBy":["a"],"sortBy":["a"]}
        """
            .getBytes(UTF_8));
    return seeds.stream();
  }

  static Stream<byte[]> sparkLogs() throws IOException {
    Run run = new Run("4.2.1").shuffle(0, 2).stage(1, 0, 2, 2, 2).map(10, 0, 0).finishes(11, 1, 1);
    run.notice(1)
        .dropped(11)
        .reported(0, 11, 2)
        .exits(1)
        .loopResumes()
        .stageSucceeds()
        .filesLost(1);
    run.notice(0)
        .moved(10, 2)
        .reported(0, 10, 2)
        .block("rdd_3_0", 2)
        .event("UnpersistRDD", "'RDD ID':3");
    run.line("Added rdd_3_0 in memory on h2:2 (size: 1 B)")
        .line("Removing RDD 3 from persistence list");
    run.stage(2, 0, 3, 1, 1).fetchFails(12, 0, 0, 10, 2).blocksLost(2);
    run.line("Shuffle files lost for host: h2 (epoch 2").recovered(11, 3).line("Cleaned shuffle 0");
    List<byte[]> seeds = new ArrayList<>();
    Stream.of(run.eventText(), run.driverText(), run.eventText() + BETWEEN_FILES + run.driverText())
        .forEach(text -> seeds.add(text.getBytes(UTF_8)));
    for (FileFormsTest.Codec codec : FileFormsTest.Codec.values()) {
      seeds.add(codec.compress(run.eventText()));
    }
    return seeds.stream();
  }

  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  @MethodSource("histories")
  @FuzzTest(maxDuration = "10m")
  void jsonLines(byte @NotNull [] input) {
    readOrRefuse(List.of(new MemoryFile("input.jsonl", input)));
  }

  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  @MethodSource("sparkLogs")
  @FuzzTest(maxDuration = "10m")
  void spark(byte @NotNull [] input) {
    int split = new String(input, ISO_8859_1).indexOf(BETWEEN_FILES);
    readOrRefuse(
        split < 0 || input[0] != '{'
            ? List.of(new MemoryFile("input", input))
            : List.of(
                new MemoryFile("input-1", Arrays.copyOf(input, split)),
                new MemoryFile("input-2", Arrays.copyOfRange(input, split + 1, input.length))));
  }

  @Test
  void theSeedsPass() throws IOException {
    histories().forEach(this::jsonLines);
    sparkLogs().forEach(this::spark);
  }

  private static void readOrRefuse(List<SourceFile> files) {
    try (Sources sources = Sources.open(files, SourceListener.SILENT)) {
      assertThat(sources.applications()).isNotEmpty();
      for (Application application : sources.applications()) {
        Reading reading = new Reading().read(application.load());
        assertThat(reading.findings(Rules.STRICT)).isEmpty();
      }
    } catch (BadInputException refused) {
      assertThat(refused).hasMessageStartingWith("input");
    }
  }
}
