package dev.reshuffle.store;

import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.store.internal.journal.Tuning;
import io.vavr.control.Option;
import java.util.Objects;

/** How to open a {@link Coordinator}. Immutable. */
public final class Options {

  /** The log's own rules, or strict for a new log; no application; {@link Durability#PROCESS}. */
  public static final Options DEFAULT =
      new Options(Option.none(), Option.none(), Durability.PROCESS, Tuning.STANDARD);

  final Option<Rules> rules;
  final Option<String> application;
  final Durability durability;
  final Tuning tuning;

  private Options(
      Option<Rules> rules, Option<String> application, Durability durability, Tuning tuning) {
    this.rules = rules;
    this.application = application;
    this.durability = durability;
    this.tuning = tuning;
  }

  /** The rules of a new log. An existing log under other rules is then refused. */
  public Options withRules(Rules rules) {
    return new Options(Option.some(Objects.requireNonNull(rules)), application, durability, tuning);
  }

  /** The application that a new log belongs to. An existing log keeps its own. */
  public Options withApplication(String id) {
    return new Options(rules, Option.some(Objects.requireNonNull(id)), durability, tuning);
  }

  /** What an acknowledged event must survive. It may differ each time that a log is opened. */
  public Options withDurability(Durability durability) {
    return new Options(rules, application, Objects.requireNonNull(durability), tuning);
  }

  Options withTuning(Tuning tuning) {
    return new Options(rules, application, durability, tuning);
  }
}
