package dev.reshuffle.spark.internal.record;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.MetricRegistry;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.spark.internal.driver.SparkRelease;
import dev.reshuffle.spark.internal.driver.SparkTracker;
import dev.reshuffle.spark.internal.weave.Listener;
import dev.reshuffle.spark.internal.weave.Weaver;
import dev.reshuffle.spark.internal.weave.WeavingException;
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
  private final Backlog backlog;
  private final TrackerTap trackerTap;
  private final BlockTap blockTap;
  private final Removals removals = new Removals();
  private Option<Weaver> weaver = Option.none();
  private Option<WriterThread> writer = Option.none();

  private Recorder(
      Settings settings, Rules rules, boolean seals, SparkTracker tracker, MetricRegistry metrics) {
    Option<KnownCopies> copies = Option.when(settings.repair(), KnownCopies::new);
    this.settings = settings;
    this.rules = rules;
    this.counts = Counts.in(metrics);
    this.backlog =
        new Backlog(settings.queueSize(), event -> copies.forEach(it -> it.observe(event)));
    this.trackerTap =
        new TrackerTap(
            tracker,
            backlog,
            new Section("map output tracker", backlog, LONGEST_CALL),
            removals,
            copies.map(it -> new Repairer(tracker, it, backlog, counts.repairs())),
            settings.sizes());
    this.blockTap =
        new BlockTap(backlog, new Section("block master", backlog, LONGEST_CALL), removals, seals);
    metrics.<Gauge<Integer>>register("recording", () -> backlog.isOpen() ? 1 : 0);
  }

  /**
   * Starts to listen to a driver that has no shuffle and no executor yet. Events wait in memory
   * until {@link #startWriting}.
   *
   * @throws IllegalArgumentException if a setting is not valid
   */
  public static Recorder attach(
      String sparkVersion, SparkConf conf, SparkTracker tracker, MetricRegistry metrics) {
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
      recorder.backlog.abandon(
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
          writer = Option.some(WriterThread.start(settings, name, options, backlog, counts));
        });
  }

  /** Compares the replayed state with Spark's, stops listening, and waits a while for the disk. */
  @Override
  public void close() {
    contain(trackerTap::compare);
    contain(blockTap::compare);
    backlog.close();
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
      backlog.abandon(String.valueOf(e.getMessage()), e);
    }
  }

  private void contain(Runnable work) {
    try {
      work.run();
    } catch (Throwable bug) {
      backlog.abandon(bug);
    }
  }

  /** A listener that is silent once the backlog has ended, and ends it rather than throw. */
  private Listener contained(Listener listener) {
    return call -> {
      try {
        Listener.Exit exit = backlog.isOpen() ? listener.enter(call) : Listener.Exit.NONE;
        return result -> contain(() -> exit.exit(result));
      } catch (Throwable bug) {
        backlog.abandon(bug);
        return Listener.Exit.NONE;
      }
    };
  }
}
