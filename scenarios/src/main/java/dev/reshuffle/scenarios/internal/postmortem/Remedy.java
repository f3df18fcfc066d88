package dev.reshuffle.scenarios.internal.postmortem;

import dev.reshuffle.core.check.Audit;
import dev.reshuffle.core.check.Finding;
import dev.reshuffle.core.rules.Preset;
import dev.reshuffle.core.rules.Rules;
import io.vavr.Tuple;
import io.vavr.Tuple2;
import io.vavr.collection.List;
import io.vavr.collection.Set;
import io.vavr.control.Option;

/**
 * Other rules under which a history has fewer findings.
 *
 * @param kind what it takes to get those rules
 * @param rules the rules
 * @param prevented how many of the findings do not occur under them
 * @param introduced how many occur under them alone
 */
public record Remedy(Remedy.Kind kind, Rules rules, int prevented, int introduced) {

  /** What it takes to get other rules. */
  public enum Kind {
    /** Turning on one switch that the rules have off, and their preset has on. */
    SETTING,
    /** A newer Spark. */
    UPGRADE,
    /** Reshuffle's own rules. */
    STRICT
  }

  /** Replays the history under each plausible change of rules, and gives those that help. */
  static List<Remedy> search(Replay replay, List<Finding> findings) {
    List<Tuple2<Remedy, Audit>> trials =
        candidates(replay.rules()).map(it -> Tuple.of(it, new Audit(it.rules())));
    Set<Fault> faults = findings.map(Fault::of).toSet();
    replay
        .withoutRepairs()
        .forEach((entry, position) -> trials.forEach(trial -> trial._2().apply(entry.event())));
    return trials
        .map(
            trial ->
                trial._1().scored(faults, trial._2().finish().findings().map(Fault::of).toSet()))
        .filter(remedy -> remedy.prevented() > 0);
  }

  private static List<Remedy> candidates(Rules rules) {
    List<Remedy> settings =
        rules
            .overrides()
            .filter(it -> !rules.has(it))
            .map(it -> untried(Kind.SETTING, rules.with(it, true)));
    boolean old = rules.preset() == Preset.SPARK_3_5 || rules.preset() == Preset.SPARK_4_2;
    return settings
        .appendAll(Option.when(old, untried(Kind.UPGRADE, Rules.of(Preset.SPARK_4_3))))
        .append(untried(Kind.STRICT, Rules.STRICT))
        .distinctBy(Remedy::rules);
  }

  private static Remedy untried(Kind kind, Rules rules) {
    return new Remedy(kind, rules, 0, 0);
  }

  private Remedy scored(Set<Fault> before, Set<Fault> after) {
    return new Remedy(kind, rules, before.diff(after).size(), after.diff(before).size());
  }
}
