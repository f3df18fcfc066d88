package dev.reshuffle.spark.record;

import com.codahale.metrics.Counter;
import dev.reshuffle.core.Fold;
import dev.reshuffle.core.State;
import dev.reshuffle.core.check.Checked;
import dev.reshuffle.core.check.Checker;
import dev.reshuffle.core.check.Finding;
import dev.reshuffle.core.check.Subject;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.store.Receipt;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks each event as it is stored, and puts the findings in the driver's log. */
final class LiveCheck {
  private static final Logger LOG = LoggerFactory.getLogger(LiveCheck.class);

  /** The checker needs the state after each event; the coordinator shows it after each batch. */
  private final Fold fold;

  private final Counter findings;
  private Checker checker = Checker.EMPTY;
  private long position;

  LiveCheck(Rules rules, Counter findings) {
    this.fold = new Fold(rules, State.EMPTY);
    this.findings = findings;
  }

  void after(Receipt receipt) {
    position = receipt.position();
    fold.apply(receipt.event());
    Checked checked = checker.after(position, receipt.event(), fold.peek());
    checker = checked.checker();
    checked.findings().forEach(this::report);
  }

  /** Checks everything once more, at the end. */
  void sweep() {
    checker.sweep(position, fold.peek()).forEach(this::report);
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
