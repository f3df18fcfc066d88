package dev.reshuffle.spark.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reshuffle.core.check.Audit;
import dev.reshuffle.core.check.Finding;
import dev.reshuffle.core.check.Subject;
import dev.reshuffle.core.check.Verdict;
import dev.reshuffle.store.history.History;
import dev.reshuffle.store.source.SourceFile;
import dev.reshuffle.store.source.SourceListener;
import dev.reshuffle.store.source.Sources;
import io.vavr.collection.List;
import io.vavr.control.Try;
import java.io.File;
import java.nio.file.Path;

/** The recorded incidents, as a fleet. */
public final class Incidents {
  private static final Path ROOT = Path.of("../testdata/incidents").toAbsolutePath().normalize();

  public static final String GLOB = ROOT + "/*/logs";

  private Incidents() {}

  /** Parses the rows of a table, each a JSON object. */
  public static List<JsonNode> rows(Iterable<String> lines) {
    ObjectMapper json = new ObjectMapper();
    return List.ofAll(lines).map(line -> Try.of(() -> json.readTree(line)).get());
  }

  /** Expects the rows to say what checking each incident's folder on its own says, and no more. */
  public static void assertSameAsCheck(List<JsonNode> rows) {
    List<String> expected =
        List.of(ROOT.toFile().listFiles(File::isDirectory)).flatMap(Incidents::check);

    assertThat(expected).anyMatch(line -> line.contains("lost-output"));
    assertThat(rows.map(Incidents::describe)).containsExactlyInAnyOrderElementsOf(expected);
  }

  private static List<String> check(File incident) {
    SourceFile logs = SourceFile.of(incident.toPath().resolve("logs"));
    try (Sources sources = Sources.open(java.util.List.of(logs), SourceListener.SILENT)) {
      History history = sources.loadOnly();
      Audit audit = new Audit(history.rules());
      history.forEach((entry, position) -> audit.apply(entry.event()));
      Verdict verdict = audit.finish();
      String name = sources.applications().get(0).name();
      return verdict
          .findings()
          .map(finding -> describe(name, finding))
          .prepend(
              line(
                  name,
                  verdict.rules(),
                  verdict.events(),
                  verdict.findings().size(),
                  verdict.cost().lostToRaces(),
                  verdict.cost().reruns(),
                  verdict.cost().rerunMillis()));
    }
  }

  private static String describe(String name, Finding finding) {
    String subject =
        finding.subject() instanceof Subject.Output it
            ? line(it.shuffle(), it.mapIndex(), it.mapId())
            : line(
                ((Subject.Block) finding.subject()).rdd(),
                ((Subject.Block) finding.subject()).partition());
    return line(
        name,
        finding.kind().label(),
        finding.at(),
        finding.causes().mkString("[", ",", "]"),
        finding.probable(),
        subject);
  }

  private static String describe(JsonNode row) {
    List<String> columns =
        row.get("record").asText().equals("application")
            ? List.of(
                "application",
                "error",
                "rules",
                "events",
                "findings",
                "lostToRaces",
                "reruns",
                "rerunMillis")
            : List.of(
                "application",
                "kind",
                "at",
                "causes",
                "probable",
                "shuffle",
                "mapIndex",
                "mapId",
                "rdd",
                "partition");
    return columns
        .filter(row::has)
        .map(row::get)
        .map(cell -> cell.isArray() ? cell.toString() : cell.asText())
        .mkString(" ");
  }

  private static String line(Object... cells) {
    return List.of(cells).mkString(" ");
  }
}
