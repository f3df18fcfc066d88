package dev.reshuffle.scenarios.explore;

import dev.reshuffle.core.check.FindingKind;
import io.vavr.collection.List;
import java.math.BigInteger;

/**
 * What all the allowed orders of a history do.
 *
 * @param orders how many there are; if the search is incomplete, how many distinct ones were run
 * @param failing how many of those have a finding
 * @param complete false if the bound on states cut the search short
 * @param states how many states the search met, as they count against the bound
 * @param counterexamples one for each kind of finding, in the order of the kinds
 */
public record Exploration(
    BigInteger orders,
    BigInteger failing,
    boolean complete,
    long states,
    List<Counterexample> counterexamples) {
  /** The kinds of finding that some order has. */
  public List<FindingKind> kinds() {
    return counterexamples.map(example -> example.finding().kind());
  }

  /** Whether no order has a finding. An incomplete search is never clean. */
  public boolean isClean() {
    return complete && counterexamples.isEmpty();
  }
}
