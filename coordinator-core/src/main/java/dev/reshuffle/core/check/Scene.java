package dev.reshuffle.core.check;

import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.query.StateView;
import io.vavr.collection.List;
import io.vavr.collection.Traversable;

/** The moment that is being checked: the state after one event, and the findings so far. */
record Scene(Edit edit, long position, StateView state, java.util.List<Finding> findings) {

  Trail here() {
    return Trail.EMPTY.then(position);
  }

  void report(FindingKind kind, Subject subject, Trail causes, Traversable<String> executors) {
    report(kind, subject, causes, executors, false);
  }

  void report(
      FindingKind kind,
      Subject subject,
      Trail causes,
      Traversable<String> executors,
      boolean probable) {
    List<String> names = executors.toList().distinct().sorted();
    findings.add(
        new Finding(kind, position, subject, causes.before(position), names, probable, false));
  }
}
