package dev.reshuffle.scenarios.fuzz;

import dev.reshuffle.core.check.Finding;
import dev.reshuffle.core.check.FindingKind;
import dev.reshuffle.core.event.Entry;
import io.vavr.collection.List;

/**
 * What a run of the fuzzer found.
 *
 * @param tries how many histories it generated
 * @param history the shrunk failing history, which is empty if none failed
 * @param findings the findings on that history
 * @param kindsSeen every kind of finding that any generated history had, wanted or not
 */
public record FuzzResult(
    long tries, List<Entry> history, List<Finding> findings, List<FindingKind> kindsSeen) {
  /** Whether a history had a finding that was wanted. */
  public boolean failed() {
    return !findings.isEmpty();
  }
}
