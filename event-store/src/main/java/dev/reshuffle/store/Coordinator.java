package dev.reshuffle.store;

import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.HistoryStarted;
import dev.reshuffle.core.outcome.Outcome;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.store.history.Snapshot;
import dev.reshuffle.store.internal.journal.BatchTooLargeException;
import dev.reshuffle.store.internal.journal.Journal;
import io.vavr.collection.Array;
import io.vavr.collection.Seq;
import io.vavr.control.Either;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * The live, durable record of where a driver's shuffle outputs and cached blocks are.
 *
 * <p>Every method may be called from any thread. Events are applied in the order in which they are
 * logged, and nobody sees a state or an outcome before its event is as durable as the {@link
 * Options} ask. An interrupt fails no call, and stays set for the caller.
 *
 * <p>A directory has one coordinator at a time. A new log begins with a {@code history-started}
 * that the coordinator writes, so the first event submitted has position 1.
 */
public final class Coordinator implements AutoCloseable {
  private final OpenLog log;
  private final Journal journal;
  private final Commits commits;
  private final Subscribers subscribers = new Subscribers();
  private final ReentrantLock writing = new ReentrantLock();
  private boolean closed;

  private Coordinator(OpenLog log, Durability durability) {
    this.log = log;
    this.journal = log.journal();
    this.commits = new Commits(journal, durability);
  }

  /** Opens a directory with {@link Options#DEFAULT}. */
  public static Either<Failure, Coordinator> open(Path directory) {
    return open(directory, Options.DEFAULT);
  }

  /**
   * Resumes the log in a directory, with every event that was acknowledged, or begins one if the
   * directory is missing or empty. It never waits for another coordinator.
   */
  public static Either<Failure, Coordinator> open(Path directory, Options options) {
    return OpenLog.open(directory, options).map(log -> new Coordinator(log, options.durability));
  }

  /** The rules of the log. */
  public Rules rules() {
    return log.rules();
  }

  /** Logs and applies an event. One that the rules ignore or reject is logged too. */
  public Either<Failure, Receipt> submit(Event event) {
    return submit(Entry.of(event));
  }

  /** Logs and applies an event, and keeps its envelope in the log. */
  public Either<Failure, Receipt> submit(Entry entry) {
    return commit(new Entry[] {entry}).map(receipts -> receipts[0]);
  }

  /**
   * Logs and applies events as one: they get consecutive positions, no snapshot shows only some of
   * them, and a crash keeps all or none. Together they may take up to 256 MiB in the log.
   */
  public Either<Failure, Seq<Receipt>> submitAll(Iterable<? extends Event> events) {
    ArrayList<Entry> entries = new ArrayList<>();
    events.forEach(event -> entries.add(Entry.of(event)));
    return commit(entries.toArray(Entry[]::new)).map(Array::of);
  }

  /** Does as {@link #submitAll}, and keeps the envelopes in the log. */
  public Either<Failure, Seq<Receipt>> submitEntries(Iterable<Entry> entries) {
    return commit(Array.ofAll(entries).toJavaArray(Entry[]::new)).map(Array::of);
  }

  /**
   * The state after every event acknowledged so far. This takes no lock and copies nothing, and
   * still works after {@link #close}.
   */
  public Snapshot snapshot() {
    return commits.acknowledged();
  }

  /**
   * Tells the subscriber of every event submitted from now on, once it is acknowledged.
   *
   * <p>Calls come one at a time and in the log's order, on a submitting thread and before the
   * event's submit returns, so a slow subscriber slows submitters. It may submit, and hears of that
   * after it has returned, but must not wait for another thread's submit. What it throws is
   * reported to the {@link System.Logger} {@code dev.reshuffle}, and changes nothing.
   */
  public Subscription subscribe(Consumer<? super Receipt> subscriber) {
    Objects.requireNonNull(subscriber);
    writing.lock();
    try {
      return subscribers.add(subscriber, journal.tip().snapshot().events());
    } finally {
      writing.unlock();
    }
  }

  /**
   * Forces the log to disk and frees the directory. Submits under way finish, and later ones fail.
   * Closing twice does no harm.
   *
   * @throws UncheckedIOException if the disk fails; the directory is freed all the same
   */
  @Override
  public void close() {
    writing.lock();
    try {
      if (!closed) {
        closed = true;
        closeLog();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(log.directory() + " was not closed cleanly", e);
    } finally {
      writing.unlock();
    }
  }

  private void closeLog() throws IOException {
    try (log) {
      if (!journal.isBroken()) {
        commits.await(journal.tip().snapshot().events());
      }
    }
  }

  private Either<Failure, Receipt[]> commit(Entry[] entries) {
    for (Entry entry : entries) {
      if (entry.event() instanceof HistoryStarted) {
        return Either.left(new Failure.Refused("the coordinator writes history-started itself"));
      }
    }
    try {
      return appendAndAwait(entries);
    } catch (BatchTooLargeException e) {
      return Either.left(new Failure.Refused(String.valueOf(e.getMessage())));
    } catch (IOException e) {
      return Either.left(new Failure.Storage(log.directory(), e, !journal.isBroken()));
    }
  }

  private Either<Failure, Receipt[]> appendAndAwait(Entry[] entries) throws IOException {
    Receipt[] receipts;
    boolean subscribed;
    writing.lock();
    try {
      if (closed) {
        return Either.left(new Failure.Closed(log.directory()));
      }
      if (entries.length == 0) {
        return Either.right(new Receipt[0]);
      }
      receipts = append(entries);
      subscribed = subscribers.offer(Arrays.asList(receipts));
      commits.appended(journal.tip());
    } finally {
      writing.unlock();
    }
    commits.await(receipts[receipts.length - 1].position() + 1);
    if (subscribed) {
      subscribers.deliver(this::snapshot);
    }
    return Either.right(receipts);
  }

  private Receipt[] append(Entry[] entries) throws IOException {
    long first = journal.tip().snapshot().events();
    Outcome[] outcomes = journal.append(entries);
    Receipt[] receipts = new Receipt[entries.length];
    for (int i = 0; i < receipts.length; i++) {
      receipts[i] = new Receipt(first + i, entries[i].event(), outcomes[i]);
    }
    return receipts;
  }
}
