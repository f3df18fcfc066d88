package dev.reshuffle.scenarios.internal.file;

import dev.reshuffle.core.check.FindingKind;
import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.scenarios.explore.Exploration;
import dev.reshuffle.scenarios.internal.survey.Bounds;
import dev.reshuffle.scenarios.internal.survey.Part;
import dev.reshuffle.scenarios.internal.survey.Survey;
import io.vavr.collection.List;
import io.vavr.control.Option;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What a scenario's orders should do under one set of rules.
 *
 * @param kinds exactly the kinds of finding that some order has
 * @param orders how many orders there are
 * @param failing how many of them have a finding
 * @param endings what must be true at the end of every order
 */
public record Expectation(
    Rules rules,
    List<FindingKind> kinds,
    Option<BigInteger> orders,
    Option<BigInteger> failing,
    List<Ending> endings) {
  /** An expectation of kinds alone. */
  public Expectation(Rules rules, List<FindingKind> kinds) {
    this(rules, kinds, Option.none(), Option.none(), List.empty());
  }

  /**
   * How an expectation fared.
   *
   * @param objections the ways in which it is certainly broken
   */
  public record Assessment(Expectation expected, Survey survey, List<String> objections) {
    /** Whether nothing contradicts it, and the search went far enough to bear it out. */
    public boolean holds() {
      boolean sampleSuffices =
          !expected.kinds().isEmpty()
              && expected.equals(new Expectation(expected.rules(), survey.kinds()));
      return objections.isEmpty() && (survey.complete() || sampleSuffices);
    }
  }

  /** Explores a history, and holds the result against this. */
  public Assessment assess(List<Entry> history, Bounds bounds) {
    Map<Ending, String> wrongEndings = new LinkedHashMap<>();
    Exploration found =
        bounds
            .explorer(rules)
            .explore(
                history,
                state ->
                    endings.forEach(
                        ending ->
                            ending
                                .objection(state)
                                .forEach(it -> wrongEndings.putIfAbsent(ending, it))));
    List<String> objections =
        found
            .kinds()
            .removeAll(kinds)
            .map(kind -> "an order has " + kind.label() + ", which is not expected")
            .appendAll(wrongEndings.values());
    if (found.complete()) {
      objections =
          objections
              .appendAll(
                  kinds
                      .removeAll(found.kinds())
                      .map(kind -> "no order has " + kind.label() + ", which is expected"))
              .appendAll(miscount("orders", orders, found.orders()))
              .appendAll(miscount("failing orders", failing, found.failing()));
    }
    Survey survey = new Survey(rules, List.of(new Survey.Result(Part.of(history), found)));
    return new Assessment(this, survey, objections);
  }

  private static Option<String> miscount(
      String what, Option<BigInteger> expected, BigInteger actual) {
    return expected
        .filter(count -> !count.equals(actual))
        .map(count -> "the number of " + what + " is " + actual + ", not " + count);
  }
}
