package dev.reshuffle.scenarios.internal.file;

import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.Envelope;
import dev.reshuffle.core.event.OutputRepaired;
import io.vavr.collection.List;
import io.vavr.control.Option;
import java.io.IOException;
import java.util.ArrayList;

/** Reads the sections of a scenario file. */
final class ScenarioReader {
  private final Yaml yaml;
  private String about = "";
  private List<Line> given = List.empty();
  private final ArrayList<Line> racing = new ArrayList<>();
  private List<Line> then = List.empty();
  private final ArrayList<Expectation> expectations = new ArrayList<>();

  /** An entry, and the line of the file on which it begins. */
  record Line(int number, Entry entry) {}

  ScenarioReader(Yaml yaml) {
    this.yaml = yaml;
  }

  Scenario read() throws IOException {
    yaml.mapping("a scenario", this::section);
    List<Line> lines = given.appendAll(racing).appendAll(then);
    if (lines.isEmpty()) {
      throw yaml.problem(1, "has no events under 'given', 'channels' or 'then'");
    }
    return new Scenario(
        about, new Sequencer(yaml, lines).inAllowedOrder(), List.ofAll(expectations));
  }

  private void section(String key) throws IOException {
    switch (key) {
      case "about" -> about = yaml.value().text("'about'").strip();
      case "given" -> given = events("'given'", Option.none());
      case "channels" ->
          yaml.value()
              .mapping(
                  "'channels'",
                  name ->
                      racing.addAll(
                          events("channel '" + name + "'", Option.some(name)).toJavaList()));
      case "then" -> then = events("'then'", Option.none());
      case "expect" ->
          yaml.value()
              .mapping(
                  "'expect'", rules -> expectations.add(new ExpectationReader(yaml).read(rules)));
      default -> throw yaml.unknown("section", key, "about", "given", "channels", "then", "expect");
    }
  }

  private List<Line> events(String where, Option<String> channel) throws IOException {
    return yaml.value().list(where, unused -> event(where, channel));
  }

  private Line event(String where, Option<String> channel) throws IOException {
    int line = yaml.line();
    Entry entry = yaml.entry();
    Envelope envelope = entry.envelope();
    if (envelope.channel().isDefined() && !envelope.channel().equals(channel)) {
      throw yaml.problem(
          line,
          "an event under "
              + where
              + " names the channel '"
              + envelope.channel().get()
              + "'; list it under that channel");
    }
    if (entry.event() instanceof OutputRepaired) {
      throw yaml.problem(
          line, "output-repaired has no place in a scenario: exploring leaves repairs out");
    }
    return new Line(
        line, new Entry(entry.event(), channel.map(envelope::withChannel).getOrElse(envelope)));
  }
}
