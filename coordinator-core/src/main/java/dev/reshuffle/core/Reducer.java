package dev.reshuffle.core;

import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.rules.Rules;

/** The one reducer. The coordinator, the replay, the explorer and the fuzzer all run it. */
public final class Reducer {
  private Reducer() {}

  /**
   * Applies one event. The result depends on the arguments alone, the given state stays valid, and
   * no event makes this throw. For a long run of events, a {@link Fold} is faster.
   */
  public static Step reduce(Rules rules, State state, Event event) {
    return new Dispatch(rules, new Edit(), state).apply(event);
  }
}
