package dev.reshuffle.spark.internal.record;

import com.codahale.metrics.Counter;
import dev.reshuffle.core.check.Audit;
import dev.reshuffle.core.check.Finding;
import dev.reshuffle.core.check.Subject;
import dev.reshuffle.core.event.HistoryStarted;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.store.Receipt;
import io.vavr.collection.Seq;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks each event as it is stored, and puts the findings in the driver's log. */
final class LiveCheck {
  private static final Logger LOG = LoggerFactory.getLogger(LiveCheck.class);

  /** It folds a state of its own: the coordinator shows one only after each batch. */
  private final Audit audit;

  private final Counter findings;
  private int reported;

  /** Starts where a new log does, after its {@code history-started}. */
  LiveCheck(Rules rules, Counter findings) {
    this.audit = new Audit(rules);
    this.findings = findings;
    audit.apply(new HistoryStarted(rules));
  }

  void after(Seq<Receipt> batch) {
    batch.forEach(receipt -> audit.apply(receipt.event()));
    audit.findingsFrom(reported).forEach(this::report);
  }

  /** Checks everything once more, at the end. */
  void sweep() {
    audit.finish().findings().drop(reported).forEach(this::report);
  }

  private void report(Finding finding) {
    LOG.warn(
        "Reshuffle found {}: {}, at position {} (causes: {}; executors: {})",
        finding.kind().label(),
        describe(finding.subject()),
        finding.at(),
        finding.causes().mkString(", "),
        finding.executors().mkString(", "));
    findings.inc();
    reported++;
  }

  private static String describe(Subject subject) {
    if (subject instanceof Subject.Output output) {
      return "shuffle %s, map %s, attempt %s"
          .formatted(output.shuffle(), output.mapIndex(), output.mapId());
    }
    return subject instanceof Subject.Block block
        ? "RDD %s, partition %s".formatted(block.rdd(), block.partition())
        : "shuffle " + ((Subject.Shuffle) subject).shuffle();
  }
}
