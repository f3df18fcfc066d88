package dev.reshuffle.spark.internal.record;

import dev.reshuffle.spark.internal.weave.Listener;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Makes a change to one half of Spark's state and its record a single step, so that the recorded
 * order is the applied one.
 *
 * <p>The tracker and the block master each have their own. They must not share one: a tracker call
 * that drops a cached broadcast waits for the block master. As a last defence no thread waits here
 * for ever; it ends the recording instead, which frees all others.
 */
final class Section {
  private final ReentrantLock lock = new ReentrantLock();
  private final String name;
  private final Backlog backlog;
  private final Duration patience;

  Section(String name, Backlog backlog, Duration patience) {
    this.name = name;
    this.backlog = backlog;
    this.patience = patience;
  }

  /** Holds the section from before the listener's entry until after its exit. */
  Listener around(Listener listener) {
    return call -> {
      if (!enter()) {
        return Listener.Exit.NONE;
      }
      try {
        Listener.Exit exit = listener.enter(call);
        return result -> leaveAfter(() -> exit.exit(result));
      } catch (Throwable bug) {
        lock.unlock();
        throw bug;
      }
    };
  }

  /** Does the work between two of Spark's calls, unless the recording has ended. */
  void run(Runnable work) {
    if (enter()) {
      leaveAfter(work);
    }
  }

  private boolean enter() {
    if (!backlog.isOpen()) {
      return false;
    }
    try {
      // The first try succeeds on an interrupted thread too.
      if (lock.tryLock() || lock.tryLock(patience.toMillis(), TimeUnit.MILLISECONDS)) {
        return true;
      }
      backlog.abandon(
          "a call to the %s took more than %d s".formatted(name, patience.toSeconds()), null);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      backlog.abandon("a thread was interrupted on its way into the " + name, e);
    }
    return false;
  }

  private void leaveAfter(Runnable work) {
    try {
      work.run();
    } finally {
      lock.unlock();
    }
  }
}
