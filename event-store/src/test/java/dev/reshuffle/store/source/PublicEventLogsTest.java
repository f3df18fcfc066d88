package dev.reshuffle.store.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.ReplicaReported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Other people's logs, from Spark 1 to 4 and from vendors. Skipped where they are absent. */
class PublicEventLogsTest {
  private static final Path LOGS = Path.of("../../shared/public/eventlogs");

  @Test
  void eachImportsWithItsOutputsAndExecutorsAndNoFinding() throws IOException {
    assumeTrue(Files.isDirectory(LOGS));
    JsonNode all = new ObjectMapper().readTree(LOGS.resolve("facts.json").toFile());
    assertThat(all).isNotEmpty();
    for (Map.Entry<String, JsonNode> log : all.properties()) {
      JsonNode facts = log.getValue();
      Reading reading = Reading.of(LOGS.resolve(log.getKey()));
      assertThat(reading.findings()).as(log.getKey()).isEmpty();
      assertThat(reading.events(OutputRegistered.class).size())
          .as(log.getKey())
          .isEqualTo(facts.get("shuffleMapTaskSuccesses").asInt());
      assertThat(reading.events(ExecutorRegistered.class))
          .as(log.getKey())
          .hasSize(Math.max(1, facts.get("executorsAdded").asInt()));
      assertThat(reading.unchecked()).as(log.getKey()).isSubsetOf("replicas");
      if (facts.get("externalShuffleService").asBoolean()) {
        assertThat(reading.events(ExecutorRemoved.class))
            .noneMatch(it -> it.scope().coversOutputs());
      }
      if (facts.get("rddBlocksInTaskMetrics").asInt() > 0) {
        assertThat(reading.events(ReplicaReported.class)).as(log.getKey()).isNotEmpty();
      }
    }
  }
}
