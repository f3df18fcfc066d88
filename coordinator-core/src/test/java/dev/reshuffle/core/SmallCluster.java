package dev.reshuffle.core;

import dev.reshuffle.core.check.Audit;
import dev.reshuffle.core.check.Finding;
import dev.reshuffle.core.check.FindingKind;
import dev.reshuffle.core.check.Verdict;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRelocated;
import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.outcome.Outcome;
import dev.reshuffle.core.query.MapOutput;
import dev.reshuffle.core.rules.Rules;
import io.vavr.collection.List;
import io.vavr.control.Option;

/** Executors A, B and C, and shuffle 0 with two maps and two reducers, under audit. */
final class SmallCluster {
  private final Audit audit;

  SmallCluster(Rules rules) {
    audit = new Audit(rules);
    List.of("A", "B", "C").forEach(id -> audit.apply(new ExecutorRegistered(id, "host-" + id)));
    audit.apply(new ShuffleRegistered(0, 2, 2));
  }

  /** Applies the events and gives the outcome of the last. */
  Outcome apply(Event... events) {
    return List.of(events).map(audit::apply).last();
  }

  State state() {
    return audit.state();
  }

  Verdict verdict() {
    return audit.finish();
  }

  List<FindingKind> kinds() {
    return verdict().findings().map(Finding::kind);
  }

  /** Where map 0 is served from. */
  Option<String> location() {
    return state().output(0, 0).map(MapOutput::executor);
  }

  static Event registered(long mapId, String executor) {
    return new OutputRegistered(0, 0, mapId, executor);
  }

  static Event relocated(long mapId, String executor) {
    return new OutputRelocated(0, mapId, executor);
  }
}
