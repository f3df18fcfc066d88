package dev.reshuffle.scenarios.fuzz;

import dev.reshuffle.core.check.Finding;
import dev.reshuffle.core.check.FindingKind;
import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.scenarios.tracker.Tracker;
import io.vavr.collection.List;
import io.vavr.collection.SortedMap;
import io.vavr.collection.TreeMap;
import java.util.Optional;
import java.util.Random;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;

/**
 * Searches {@link Histories#ofCluster} for a history with a finding, and shrinks it. It needs no
 * test framework, prints nothing and writes no file. Immutable.
 *
 * <p>The first failure is often the most trivial, so it looks a little further. Then it shrinks
 * several failures of the kind that comes first in {@link FindingKind}, and keeps the smallest.
 */
public final class Fuzzer {
  private static final int TRIES_AFTER_A_FAILURE = 1000;
  private static final int FAILURES_SHRUNK = 10;

  private final Supplier<? extends Tracker> trackers;
  private final List<FindingKind> wanted;

  private Fuzzer(Supplier<? extends Tracker> trackers, List<FindingKind> wanted) {
    this.trackers = trackers;
    this.wanted = wanted;
  }

  /** Fuzzes Reshuffle's reducer under the given rules. */
  public static Fuzzer of(Rules rules) {
    return of(() -> Tracker.of(rules));
  }

  /** Fuzzes another tracker. Each call of the supplier must give one that has seen no event. */
  public static Fuzzer of(Supplier<? extends Tracker> trackers) {
    return new Fuzzer(trackers, List.of(FindingKind.values()));
  }

  /** This fuzzer, passing over every other kind of finding. */
  public Fuzzer lookingFor(FindingKind kind) {
    return new Fuzzer(trackers, List.of(kind));
  }

  /**
   * Generates at most so many histories. The same arguments give the same result.
   *
   * @throws IllegalStateException if the tracker throws, with that as its cause
   */
  public FuzzResult run(long seed, long tries) {
    return run(seed, tries, unused -> {});
  }

  /** As {@link #run(long, long)}, and tells the listener the number of tries after each. */
  public FuzzResult run(long seed, long tries, LongConsumer progress) {
    RandomGenerator<List<Entry>> generator = Histories.generator();
    Random random = new Random(seed);
    SortedMap<FindingKind, List<Shrinkable<List<Entry>>>> failures = TreeMap.empty();
    long tried = 0;
    long limit = tries;
    while (tried < limit) {
      Shrinkable<List<Entry>> candidate = generator.next(random);
      progress.accept(++tried);
      for (FindingKind kind : findings(candidate).map(Finding::kind).distinct()) {
        failures =
            failures.put(
                kind,
                failures.getOrElse(kind, List.empty()).append(candidate).take(FAILURES_SHRUNK));
        limit = wanted.contains(kind) ? Math.min(limit, tried + TRIES_AFTER_A_FAILURE) : limit;
      }
      if (failures.getOrElse(wanted.head(), List.empty()).size() == FAILURES_SHRUNK) {
        break;
      }
    }
    List<Entry> history =
        failures
            .find(ofKind -> wanted.contains(ofKind._1()))
            .map(ofKind -> ofKind.apply(this::smallest))
            .getOrElse(List.empty());
    return new FuzzResult(
        tried, history, Histories.findings(trackers.get(), history), failures.keySet().toList());
  }

  private List<Entry> smallest(FindingKind kind, List<Shrinkable<List<Entry>>> failures) {
    return failures.map(failure -> shrink(failure, kind)).minBy(Shrinkable::distance).get().value();
  }

  private Shrinkable<List<Entry>> shrink(Shrinkable<List<Entry>> failure, FindingKind kind) {
    Shrinkable<List<Entry>> smallest = failure;
    while (true) {
      Optional<Shrinkable<List<Entry>>> smaller =
          smallest
              .shrink()
              .filter(it -> findings(it).exists(found -> found.kind() == kind))
              .findFirst();
      if (smaller.isEmpty()) {
        return smallest;
      }
      smallest = smaller.get();
    }
  }

  private List<Finding> findings(Shrinkable<List<Entry>> candidate) {
    return Histories.findings(trackers.get(), candidate.value());
  }
}
