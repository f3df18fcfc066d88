package dev.reshuffle.scenarios.explore;

import dev.reshuffle.core.check.Finding;
import dev.reshuffle.core.check.FindingKind;
import io.vavr.collection.HashMap;
import io.vavr.collection.List;
import io.vavr.collection.Map;
import java.math.BigInteger;

/**
 * Counts a set of orders.
 *
 * @param clean those without a finding
 * @param byKind those with a finding of each kind
 */
record Tally(BigInteger orders, BigInteger clean, Map<FindingKind, BigInteger> byKind) {
  static final Tally NONE = new Tally(BigInteger.ZERO, BigInteger.ZERO, HashMap.empty());
  static final Tally ONE = new Tally(BigInteger.ONE, BigInteger.ONE, HashMap.empty());

  /** These orders, once all of them have had the given findings. */
  Tally after(List<Finding> findings) {
    return findings.isEmpty()
        ? this
        : new Tally(
            orders,
            BigInteger.ZERO,
            findings.foldLeft(byKind, (counts, it) -> counts.put(it.kind(), orders)));
  }

  Tally plus(Tally other) {
    return new Tally(
        orders.add(other.orders),
        clean.add(other.clean),
        byKind.merge(other.byKind, BigInteger::add));
  }

  boolean hasClean() {
    return clean.signum() > 0;
  }

  BigInteger failing() {
    return orders.subtract(clean);
  }

  BigInteger with(FindingKind kind) {
    return byKind.getOrElse(kind, BigInteger.ZERO);
  }
}
