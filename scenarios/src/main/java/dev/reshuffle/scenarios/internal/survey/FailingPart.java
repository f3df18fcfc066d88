package dev.reshuffle.scenarios.internal.survey;

import dev.reshuffle.core.check.Finding;
import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.scenarios.explore.Counterexample;
import dev.reshuffle.scenarios.explore.Exploration;
import dev.reshuffle.scenarios.internal.trial.Trial;
import dev.reshuffle.scenarios.tracker.Tracker;
import io.vavr.collection.List;
import io.vavr.control.Option;

/**
 * A part with a failing order.
 *
 * @param rules the rules under which it fails
 * @param exploration all the orders of the part
 * @param example the failing one
 */
public record FailingPart(Rules rules, Part part, Exploration exploration, Counterexample example) {
  /** The finding, whose positions count along the failing order. */
  public Finding finding() {
    return example.finding();
  }

  /** The start of the failing order, through its finding and its swap, as indexes in the part. */
  public List<Integer> start() {
    int last = Math.max((int) finding().at(), example.swap().getOrElse(-1) + 1);
    return example.order().take(last + 1);
  }

  /** The entries of {@link #start}. */
  public List<Entry> entries() {
    return start().map(part.history()::get);
  }

  /** Whether the part, in the order in which it was recorded, has this kind of finding too. */
  public boolean happened() {
    return Trial.findings(Tracker.of(rules), part.history().map(Entry::event))
        .exists(it -> it.kind() == finding().kind());
  }

  /** What it would have taken for the order to fail, unless it did. */
  public Option<Condition> condition() {
    return happened() ? Option.none() : Condition.of(part.history(), example);
  }
}
