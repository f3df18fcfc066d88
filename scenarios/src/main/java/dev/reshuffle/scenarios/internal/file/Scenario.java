package dev.reshuffle.scenarios.internal.file;

import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.HistoryStarted;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.store.history.BadInputException;
import io.vavr.collection.List;
import io.vavr.control.Option;
import java.nio.file.Path;

/**
 * A race, and what is expected of it.
 *
 * @param about what it shows, for people
 * @param history its events in one allowed order, with their channels in their envelopes
 * @param expectations one for each set of rules that it speaks of
 */
public record Scenario(String about, List<Entry> history, List<Expectation> expectations) {
  /**
   * Reads a scenario file.
   *
   * @throws BadInputException if the file is unreadable or no scenario
   */
  public static Scenario read(Path file) {
    return Yaml.read(file, yaml -> new ScenarioReader(yaml).read());
  }

  /** The rules of its {@code history-started}, else strict. */
  public Rules rules() {
    return history
        .headOption()
        .map(Entry::event)
        .flatMap(
            first -> first instanceof HistoryStarted it ? Option.some(it.rules()) : Option.none())
        .getOrElse(Rules.STRICT);
  }

  /** The text of a file that reads as this scenario, apart from expected counts and states. */
  public String toYaml() {
    return new ScenarioWriter(this).write();
  }
}
