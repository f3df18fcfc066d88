package dev.reshuffle.scenarios.internal.survey;

import dev.reshuffle.core.check.FindingKind;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.scenarios.explore.Exploration;
import io.vavr.collection.List;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.function.Function;

/**
 * What every order of each part of a history does under some rules. Counts are sums over the
 * outputs and blocks that the parts stand for.
 *
 * @param rules the rules
 * @param results one for each part
 */
public record Survey(Rules rules, List<Survey.Result> results) {
  private static final int BOUNDS_FOR_ALL_PARTS = 4;

  // Enough for an ordinary output, so that one unruly part does not leave all others unsearched.
  private static final int STATES_FOR_ANY_PART = 2000;
  private static final int SAMPLES_FOR_ANY_PART = 20;

  /** One part and its exploration. */
  public record Result(Part part, Exploration exploration) {}

  /** Explores each part. */
  public static Survey of(List<Part> parts, Rules rules, Bounds bounds) {
    ArrayList<Result> results = new ArrayList<>();
    int samples =
        Math.max(
            Math.min(bounds.samples(), SAMPLES_FOR_ANY_PART),
            bounds.samples() / Math.max(1, parts.size()));
    long left = (long) BOUNDS_FOR_ALL_PARTS * bounds.maxStates();
    for (Part part : parts) {
      int states = (int) Math.min(bounds.maxStates(), Math.max(left, STATES_FOR_ANY_PART));
      Exploration exploration =
          new Bounds(states, samples, bounds.seed()).explorer(rules).explore(part.history());
      left -= exploration.states();
      results.add(new Result(part, exploration));
    }
    return new Survey(rules, List.ofAll(results));
  }

  /** The number of orders. */
  public BigInteger orders() {
    return sum(Exploration::orders);
  }

  /** The number of orders with a finding. */
  public BigInteger failing() {
    return sum(Exploration::failing);
  }

  /** The number of outputs and blocks. */
  public long subjects() {
    return results.map(result -> result.part().alike()).sum().longValue();
  }

  /** Whether every order of every part is accounted for. */
  public boolean complete() {
    return results.forAll(result -> result.part().exact() && result.exploration().complete());
  }

  /** The kinds of finding that some order has. */
  public List<FindingKind> kinds() {
    return results.flatMap(result -> result.exploration().kinds()).distinct().sorted();
  }

  /** The parts in which some order has a kind of finding, those that stand for most first. */
  public List<FailingPart> failures(FindingKind kind) {
    return results
        .flatMap(
            result ->
                result
                    .exploration()
                    .counterexamples()
                    .filter(it -> it.finding().kind() == kind)
                    .map(it -> new FailingPart(rules, result.part(), result.exploration(), it)))
        .sortBy(failure -> -failure.part().alike());
  }

  /** For each kind of finding, the part that stands for most outputs or blocks. */
  public List<FailingPart> commonestFailures() {
    return kinds().map(kind -> failures(kind).head());
  }

  private BigInteger sum(Function<Exploration, BigInteger> count) {
    return results.foldLeft(
        BigInteger.ZERO,
        (sum, result) ->
            sum.add(
                count
                    .apply(result.exploration())
                    .multiply(BigInteger.valueOf(result.part().alike()))));
  }
}
