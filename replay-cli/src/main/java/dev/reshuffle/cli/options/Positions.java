package dev.reshuffle.cli.options;

import dev.reshuffle.scenarios.internal.postmortem.Replay;
import dev.reshuffle.store.history.Snapshot;
import org.jspecify.annotations.Nullable;

/** Turns a position that a user typed into the state there. */
public final class Positions {
  private Positions() {}

  /** The state after the position that the option gave, or at the end if it gave none. */
  public static Snapshot stateAt(Replay replay, String option, @Nullable Long position) {
    if (position != null && position < 0) {
      throw new UsageException(option + " " + position + ": positions count from 0");
    }
    Snapshot snapshot = replay.stateAt(position == null ? Long.MAX_VALUE : position);
    if (position != null && snapshot.events() <= position) {
      throw new UsageException(
          option + " " + position + ": the last position is " + (snapshot.events() - 1));
    }
    return snapshot;
  }
}
