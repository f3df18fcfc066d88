package dev.reshuffle.scenarios.conformance;

import static dev.reshuffle.scenarios.conformance.Recorded.DATA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.check.Audit;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.rules.Preset;
import dev.reshuffle.core.rules.Rules;
import io.vavr.Tuple;
import io.vavr.collection.List;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The histories that Spark 4.3.0 gets wrong. */
class FaultsTest {
  private static final Rules SPARK = Rules.of(Preset.SPARK_4_3);

  @ParameterizedTest
  @CsvSource({
    "01-buffered-move-to-lost-peer,   dead-location,  5, 3 4",
    "02-move-reported-by-lost-peer,   dead-location,  5, 3 4",
    "03-two-hops-reversed,            lost-output,    7, 4 5 6",
    "04-move-revives-cleared-output,  stale-output,   5, 3 4",
    "05-recovered-output-cannot-move, lost-output,    8, 4 6 7",
    "06-replica-after-rdd-removed,    leak,           2, 1",
    "07-seal-keeps-unchecked-replica, version-switch, 4, 2 3",
    "08-rejected-holder-stays-listed, version-switch, 3, 1 2",
    "09-partition-absent-at-seal,     version-switch, 4, 2 3",
  })
  void thePresetHasSparksFaultAndStrictDoesNot(String name, String kind, long at, String causes)
      throws IOException {
    Audit spark = Recorded.replay(SPARK, history(name));

    assertThat(Recorded.show(spark.state()))
        .isEqualTo(Recorded.document(DATA.resolve("faults/" + name + ".spark-4.3.json")));
    assertThat(
            spark
                .finish()
                .findings()
                .map(it -> Tuple.of(it.kind().label(), it.at(), it.causes().mkString(" "))))
        .containsExactly(Tuple.of(kind, at, causes));
    assertThat(Recorded.replay(Rules.STRICT, history(name)).finish().findings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"10-removal-throws-after-eviction", "11-removal-throws-after-rdd-removed"})
  void aRemovalNeverAbortsHalfway(String name) throws IOException {
    for (Rules rules : List.of(SPARK, Rules.STRICT)) {
      Audit audit = Recorded.replay(rules, history(name));

      assertThat(audit.state().replicas(1, 0)).isEmpty();
      assertThat(audit.finish().findings()).isEmpty();
    }
  }

  private static List<Event> history(String name) throws IOException {
    return Recorded.history(DATA.resolve("faults/" + name + ".jsonl"));
  }
}
