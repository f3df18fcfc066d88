package dev.reshuffle.store.internal.spark.fact;

import dev.reshuffle.store.internal.spark.fact.Fact.Migration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Questions about a list of facts. */
public final class Facts {
  private Facts() {}

  /** Those of one kind. */
  public static <F extends Fact> Stream<F> all(Class<F> kind, List<Fact> facts) {
    return facts.stream().filter(kind::isInstance).map(kind::cast);
  }

  /** Whether there is one of a kind. */
  public static boolean any(Class<? extends Fact> kind, List<Fact> facts) {
    return facts.stream().anyMatch(kind::isInstance);
  }

  /** Whether the reason for a removal says that the executor was decommissioned. */
  public static boolean isDecommission(String reason) {
    return reason.toLowerCase(Locale.ROOT).contains("decommission");
  }

  /** The mapIds of the outputs that were migrated. */
  public static Set<Long> migratedIds(List<Fact> facts) {
    return all(Migration.class, facts).map(Migration::mapId).collect(Collectors.toSet());
  }
}
