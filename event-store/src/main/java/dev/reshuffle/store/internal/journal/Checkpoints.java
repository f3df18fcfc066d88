package dev.reshuffle.store.internal.journal;

import dev.reshuffle.store.history.Snapshot;
import dev.reshuffle.store.internal.queue.Bookmark;
import io.vavr.control.Option;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Takes a digest and a snapshot now and then, on another thread: a state is immutable, so nobody
 * waits for that.
 *
 * <p>Both cost as much as the state is large. The next is therefore due only after twice as many
 * events as the last had items, which keeps their cost per event constant.
 */
final class Checkpoints {
  private static final int EVENTS_PER_ITEM = 2;

  private final Snapshots snapshots;
  private final Tuning tuning;
  private final Executor executor;
  private long lastAt;
  private long dueAt;
  private @Nullable CompletableFuture<Digest.Measured> running;

  Checkpoints(Snapshots snapshots, long lastAt, Tuning tuning, Executor executor) {
    this.snapshots = snapshots;
    this.tuning = tuning;
    this.executor = executor;
    this.lastAt = lastAt;
    this.dueAt = lastAt + tuning.checkpointEvents();
  }

  boolean isDue(long events) {
    return events >= dueAt && running == null;
  }

  void start(Bookmark bookmark, Snapshot snapshot) {
    lastAt = snapshot.events();
    running =
        CompletableFuture.supplyAsync(
            () -> {
              save(bookmark, snapshot);
              return Digest.measure(snapshot);
            },
            executor);
  }

  /** The digest of a checkpoint that has just finished, for the caller to log. */
  Option<Digest> poll() {
    return running != null && running.isDone() ? await() : Option.none();
  }

  /** The digest of the running checkpoint, if there is one, once it has finished. */
  Option<Digest> await() {
    if (running == null) {
      return Option.none();
    }
    Option<Digest.Measured> result = running.handle((done, failure) -> Option.of(done)).join();
    running = null;
    long items = result.map(Digest.Measured::items).getOrElse(0L);
    dueAt = lastAt + Math.max(tuning.checkpointEvents(), EVENTS_PER_ITEM * items);
    return result.map(Digest.Measured::digest);
  }

  /** The last checkpoint of a writer: a digest, and a snapshot if that spares a long replay. */
  Option<Digest> finish(Bookmark bookmark, Snapshot snapshot) {
    if (snapshot.events() - lastAt >= tuning.checkpointEvents()) {
      save(bookmark, snapshot);
    }
    return Option.when(snapshot.events() > lastAt, () -> Digest.of(snapshot));
  }

  private void save(Bookmark bookmark, Snapshot snapshot) {
    try {
      snapshots.save(bookmark, snapshot.state(), tuning.disk());
    } catch (IOException e) {
      // Only time is lost: a reader replays more of the log.
      System.getLogger("dev.reshuffle").log(System.Logger.Level.DEBUG, "No snapshot was saved", e);
    }
  }
}
