package dev.reshuffle.scenarios.conformance;

import static dev.reshuffle.scenarios.conformance.Recorded.DATA;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reshuffle.core.Fold;
import dev.reshuffle.core.State;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.outcome.Effect;
import dev.reshuffle.core.outcome.Outcome;
import dev.reshuffle.core.query.LookupFailure;
import dev.reshuffle.core.query.MapSizes;
import dev.reshuffle.core.rules.Preset;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.core.rules.Switch;
import io.vavr.collection.List;
import io.vavr.collection.Seq;
import io.vavr.control.Option;
import java.io.IOException;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Spark presets against what Spark's own tracker and block master did with 600 histories. */
class VectorsTest {
  private final List<Event> history = Recorded.history(DATA.resolve("vectors/open.jsonl.gz"));

  VectorsTest() throws IOException {}

  @ParameterizedTest
  @ValueSource(strings = {"spark-3.5", "spark-4.2", "spark-4.3", "spark-4.3-nobuffer"})
  void reachesSparksState(String name) throws IOException {
    State state = Recorded.replay(rules(name), history).state();

    assertThat(Recorded.show(state))
        .isEqualTo(Recorded.document(DATA.resolve("vectors/open." + name + ".json.gz")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark-4.2", "spark-4.3"})
  void hasSparksEpochAndLookups(String name) throws IOException {
    State state = Recorded.replay(rules(name), history).state();
    JsonNode details = details(name);

    assertThat(state.epoch()).isEqualTo(details.get("epoch").asLong());
    assertThat(details.get("lookups")).hasSize(state.shuffles().size());
    for (JsonNode lookup : details.get("lookups")) {
      var ours =
          state.mapSizesByExecutor(
              lookup.get("shuffle").asInt(), 0, Integer.MAX_VALUE, 0, Integer.MAX_VALUE);
      if (lookup.has("exception")) {
        assertThat(ours.getLeft()).isInstanceOf(LookupFailure.Missing.class);
      } else {
        assertThat(rows(ours.get()))
            .containsExactlyInAnyOrderElementsOf(
                List.ofAll(lookup.get("rows")).map(JsonNode::toString));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark-4.2", "spark-4.3"})
  void evictsAndRefusesWhereSparkDoes(String name) throws IOException {
    Fold fold = new Fold(rules(name), State.EMPTY);
    ArrayList<String> ours = new ArrayList<>();
    history.forEachWithIndex(
        (event, index) -> ours.addAll(notes(index + 1, fold.apply(event)).asJava()));

    assertThat(ours.stream().sorted())
        .isEqualTo(
            List.ofAll(details(name).get("notes")).flatMap(VectorsTest::note).sorted().asJava());
  }

  @Test
  void strictHasNoFinding() {
    assertThat(Recorded.replay(Rules.STRICT, history).finish().findings()).isEmpty();
  }

  private static List<String> notes(int line, Outcome outcome) {
    List<String> evictions =
        outcome
            .effects()
            .filter(Effect.EvictReplica.class::isInstance)
            .map(effect -> line + " " + effect);
    return switch (outcome.reason()) {
      case UNREGISTERED_EXECUTOR -> evictions.prepend(line + " refused");
      case UNKNOWN_SHUFFLE -> evictions.prepend(line + " ShuffleStatusNotFoundException");
      case MAP_INDEX_OUT_OF_RANGE -> evictions.prepend(line + " ArrayIndexOutOfBoundsException");
      default -> evictions;
    };
  }

  private static Option<String> note(JsonNode note) {
    String line = note.get("line") + " ";
    return switch (note.get("kind").asText()) {
      case "evict" ->
          Option.some(
              line
                  + new Effect.EvictReplica(
                      note.get("rdd").asInt(),
                      note.get("partition").asInt(),
                      note.get("executor").asText()));
      case "refused" -> Option.some(line + "refused");
      // Under no preset does removing an executor abort halfway.
      case "throw" ->
          Option.some(line + note.get("exception").asText())
              .filter(it -> !it.endsWith("NullPointerException"));
      default -> Option.none();
    };
  }

  private static Seq<String> rows(MapSizes sizes) {
    return sizes
        .byExecutor()
        .flatMap(
            group ->
                group
                    ._2()
                    .map(
                        it ->
                            "[%d,%d,%d,\"%s\",%d]"
                                .formatted(
                                    it.mapIndex(),
                                    it.reducer(),
                                    it.mapId(),
                                    group._1(),
                                    it.size())));
  }

  private static JsonNode details(String name) throws IOException {
    return Recorded.document(DATA.resolve("vectors/open." + name + ".details.json.gz"));
  }

  private static Rules rules(String name) {
    Rules preset = Rules.of(Preset.labelled(name.replace("-nobuffer", "")).get());
    return name.endsWith("-nobuffer")
        ? preset.with(Switch.BUFFER_RACING_MIGRATIONS, false)
        : preset;
  }
}
