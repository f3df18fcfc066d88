package dev.reshuffle.spark.record;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.MetricRegistry;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.spark.driver.SparkRelease;
import dev.reshuffle.spark.driver.Tracker;
import dev.reshuffle.spark.weave.Listener;
import dev.reshuffle.spark.weave.Weaver;
import dev.reshuffle.spark.weave.WeavingException;
import dev.reshuffle.store.Options;
import io.vavr.control.Option;
import java.time.Duration;
import org.apache.spark.SparkConf;

/**
 * The recording of one application attempt. Whatever goes wrong ends the recording with one warning
 * and is never thrown at Spark.
 */
public final class Recorder implements AutoCloseable {
  private static final Duration LONGEST_CALL = Duration.ofSeconds(30);

  private final Settings settings;
  private final Rules rules;
  private final Counts counts;
  private final Journal journal;
  private final TrackerTap trackerTap;
  private final BlockTap blockTap;
  private final Removals removals = new Removals();
  private Option<Weaver> weaver = Option.none();
  private Option<WriterThread> writer = Option.none();

  private Recorder(
      Settings settings, Rules rules, boolean seals, Tracker tracker, MetricRegistry metrics) {
    Option<KnownCopies> copies = Option.when(settings.repair(), KnownCopies::new);
    this.settings = settings;
    this.rules = rules;
    this.counts = Counts.in(metrics);
    this.journal =
        new Journal(settings.queueSize(), event -> copies.forEach(it -> it.observe(event)));
    this.trackerTap =
        new TrackerTap(
            tracker,
            journal,
            new Section("map output tracker", journal, LONGEST_CALL),
            removals,
            copies.map(it -> new Repairer(tracker, it, journal, counts.repairs())),
            settings.sizes());
    this.blockTap =
        new BlockTap(journal, new Section("block master", journal, LONGEST_CALL), removals, seals);
    metrics.<Gauge<Integer>>register("recording", () -> journal.isOpen() ? 1 : 0);
  }

  /**
   * Starts to listen to a driver that has no shuffle and no executor yet. Events wait in memory
   * until {@link #startWriting}.
   *
   * @throws IllegalArgumentException if a setting is not valid
   */
  public static Recorder attach(
      String sparkVersion, SparkConf conf, Tracker tracker, MetricRegistry metrics) {
    Option<SparkRelease> release = SparkRelease.of(sparkVersion);
    Recorder recorder =
        new Recorder(
            Settings.of(conf),
            release.map(known -> known.rules(conf)).getOrElse(Rules.STRICT),
            release.exists(SparkRelease::seals),
            tracker,
            metrics);
    if (release.isDefined()) {
      recorder.contain(recorder::listen);
    } else {
      recorder.journal.abandon(
          "it knows Spark %s, and this is %s".formatted(SparkRelease.known(), sparkVersion), null);
    }
    return recorder;
  }

  /** Opens the log. A recorder that could not attach writes one too, which says so. */
  public void startWriting(String application, Option<String> attempt) {
    contain(
        () -> {
          String name = application + attempt.map(id -> "_" + id).getOrElse("");
          Options options = Options.DEFAULT.withRules(rules).withApplication(application);
          writer = Option.some(WriterThread.start(settings, name, options, journal, counts));
        });
  }

  /** Compares the replayed state with Spark's, stops listening, and waits a while for the disk. */
  @Override
  public void close() {
    contain(trackerTap::compare);
    contain(blockTap::compare);
    journal.close();
    contain(() -> weaver.forEach(Weaver::disconnect));
    writer.forEach(WriterThread::finish);
  }

  private void listen() {
    try {
      Weaver attached = Weaver.attach();
      attached.connect(
          trackerTap
              .listeners()
              .merge(blockTap.listeners())
              .merge(removals.listeners())
              .mapValues(this::contained));
      weaver = Option.some(attached);
    } catch (WeavingException e) {
      journal.abandon(String.valueOf(e.getMessage()), e);
    }
  }

  private void contain(Runnable work) {
    try {
      work.run();
    } catch (Throwable bug) {
      journal.abandon(bug);
    }
  }

  /** A listener that is silent once the journal has ended, and ends it rather than throw. */
  private Listener contained(Listener listener) {
    return call -> {
      try {
        Listener.Exit exit = journal.isOpen() ? listener.enter(call) : Listener.Exit.NONE;
        return result -> contain(() -> exit.exit(result));
      } catch (Throwable bug) {
        journal.abandon(bug);
        return Listener.Exit.NONE;
      }
    };
  }
}
