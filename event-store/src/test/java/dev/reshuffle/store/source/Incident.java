package dev.reshuffle.store.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A recorded run of real Spark: its logs, and what its live driver said had happened. */
record Incident(String name) {
  static final Path ALL = Path.of("../testdata/incidents");

  static List<Incident> all() throws IOException {
    try (Stream<Path> folders = Files.list(ALL)) {
      return folders.sorted().map(it -> new Incident(it.getFileName().toString())).toList();
    }
  }

  Path logs() {
    return ALL.resolve(name).resolve("logs");
  }

  Path eventLog() {
    return logs().resolve(truth().get("eventLog").asText());
  }

  Path driverLog() {
    return logs().resolve(truth().get("driverLog").asText());
  }

  Path debugLog() {
    return ALL.resolve(name).resolve("driver-debug.log.gz");
  }

  Path trueOrder() {
    return ALL.resolve(name).resolve("true-order.jsonl");
  }

  JsonNode truth() {
    try {
      return new ObjectMapper().readTree(ALL.resolve(name).resolve("truth.json").toFile());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The outputs that were lost although a peer held them. */
  List<String> lostToRaces() {
    List<String> lost = new ArrayList<>();
    for (JsonNode it : truth().get("outputs")) {
      if (truth().get("verdict").asText().equals("lost-output")
          && it.get("outcome").asText().equals("lost")) {
        lost.add(
            "lost-output " + it.get("shuffle") + "/" + it.get("mapIndex") + " " + it.get("mapId"));
      }
    }
    return lost;
  }

  List<String> finalOutputs() {
    List<String> outputs = new ArrayList<>();
    for (JsonNode shuffle : truth().at("/finalState/shuffles")) {
      for (JsonNode it : shuffle.get("outputs")) {
        outputs.add(
            shuffle.get("shuffle")
                + "/"
                + it.get("mapIndex")
                + " "
                + it.get("mapId")
                + "@"
                + it.get("executor").asText());
      }
    }
    return outputs;
  }

  List<String> finalReplicas() {
    List<String> replicas = new ArrayList<>();
    for (JsonNode block : truth().at("/finalState/blocks")) {
      for (JsonNode holder : block.get("executors")) {
        replicas.add(block.get("rdd") + "/" + block.get("partition") + "@" + holder.asText());
      }
    }
    return replicas;
  }

  @Override
  public String toString() {
    return name;
  }
}
