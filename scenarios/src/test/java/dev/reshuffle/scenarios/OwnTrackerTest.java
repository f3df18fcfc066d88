package dev.reshuffle.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.check.FindingKind;
import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRelocated;
import dev.reshuffle.core.query.MapOutput;
import dev.reshuffle.scenarios.explore.Exploration;
import dev.reshuffle.scenarios.explore.Explorer;
import dev.reshuffle.scenarios.fuzz.FuzzResult;
import dev.reshuffle.scenarios.fuzz.Fuzzer;
import dev.reshuffle.scenarios.fuzz.Histories;
import dev.reshuffle.scenarios.tracker.Tracker;
import io.vavr.collection.HashSet;
import io.vavr.collection.List;
import io.vavr.collection.Set;
import io.vavr.control.Option;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The example in docs/testing-a-tracker.md. */
class OwnTrackerTest {
  /** Keeps one location for each map, and no cached blocks. */
  static final class NaiveTracker implements Tracker {
    private final Map<List<Integer>, MapOutput> outputs = new HashMap<>();

    @Override
    public void apply(Event event) {
      if (event instanceof OutputRegistered it) {
        outputs.put(
            List.of(it.shuffle(), it.mapIndex()),
            new MapOutput(it.shuffle(), it.mapIndex(), it.mapId(), it.executor()));
      } else if (event instanceof OutputRelocated it) {
        outputs.replaceAll(
            (map, old) ->
                old.mapId() == it.mapId()
                    ? new MapOutput(old.shuffle(), old.mapIndex(), old.mapId(), it.executor())
                    : old);
      } else if (event instanceof ExecutorRemoved it && it.scope().coversOutputs()) {
        outputs.values().removeIf(output -> output.executor().equals(it.executor()));
      }
    }

    @Override
    public Option<MapOutput> output(int shuffle, int mapIndex) {
      return Option.of(outputs.get(List.of(shuffle, mapIndex)));
    }

    @Override
    public boolean holdsShuffle(int shuffle) {
      return outputs.values().stream().anyMatch(output -> output.shuffle() == shuffle);
    }

    @Override
    public Set<String> replicas(int rdd, int partition) {
      return HashSet.empty();
    }

    @Override
    public boolean holdsBlock(int rdd, int partition) {
      return false;
    }
  }

  @Test
  void theExplorerCountsTheOrdersThatBreakIt() {
    List<Entry> race = Histories.ofScenario(Path.of("catalogue/relocation-race.yaml"));
    Exploration all = Explorer.of(NaiveTracker::new).explore(race);

    assertThat(all.orders()).isEqualTo(3);
    assertThat(all.failing()).isEqualTo(2);
    assertThat(all.kinds()).containsExactly(FindingKind.LOST_OUTPUT);
  }

  @Test
  void theFuzzerFindsAndShrinksItsFault() {
    FuzzResult result = Fuzzer.of(NaiveTracker::new).lookingFor(FindingKind.LEAK).run(1, 5000);

    assertThat(result.history().map(entry -> entry.event().type().label()))
        .containsExactly(
            "executor-registered", "shuffle-registered", "output-registered", "shuffle-removed");
  }
}
