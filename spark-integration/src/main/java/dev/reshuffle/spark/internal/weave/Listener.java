package dev.reshuffle.spark.internal.weave;

import org.jspecify.annotations.Nullable;

/** Runs on Spark's own thread, around each call of a hooked method. */
@FunctionalInterface
public interface Listener {
  /** Runs before the method, and says what is to run after it. */
  Exit enter(Call call);

  /** Runs after the method, whether it returned or threw. */
  @FunctionalInterface
  interface Exit {
    /** Does nothing. */
    Exit NONE = result -> {};

    /** The result is null if the method has none, or threw. */
    void exit(@Nullable Object result);
  }
}
