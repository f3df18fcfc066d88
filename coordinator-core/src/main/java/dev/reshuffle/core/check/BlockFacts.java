package dev.reshuffle.core.check;

import io.vavr.collection.HashMap;
import io.vavr.collection.HashSet;
import io.vavr.collection.Map;
import io.vavr.collection.Set;
import io.vavr.control.Option;
import org.jspecify.annotations.Nullable;

/**
 * What was true of one cached block.
 *
 * @param reports what each executor reported last
 * @param firstListed the first content that the state listed since the RDD was sealed
 * @param reported the faults that have been reported
 */
record BlockFacts(
    Map<String, BlockFacts.Report> reports,
    BlockFacts.@Nullable Report firstListed,
    Set<FindingKind> reported) {
  static final BlockFacts UNHEARD_OF = new BlockFacts(HashMap.empty(), null, HashSet.empty());

  /** An executor's word on its content. No checksum is a content of its own. */
  record Report(String executor, Option<Long> checksum, Trail trail) {}

  Report reportOf(String executor) {
    return reports.getOrElse(executor, new Report(executor, Option.none(), Trail.EMPTY));
  }

  BlockFacts with(Report report) {
    return new BlockFacts(reports.put(report.executor(), report), firstListed, reported);
  }

  BlockFacts firstListing(Report report) {
    return new BlockFacts(reports, report, reported);
  }

  BlockFacts reporting(FindingKind kind) {
    return new BlockFacts(reports, firstListed, reported.add(kind));
  }
}
