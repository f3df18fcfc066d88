package dev.reshuffle.core;

import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.outcome.Outcome;
import dev.reshuffle.core.query.StateView;
import dev.reshuffle.core.rules.Rules;

/**
 * Runs the {@link Reducer} over a series of events, with the same results.
 *
 * <p>It is faster because it does not keep the states in between: until {@link #state} hands one
 * out, it updates in place whatever it has made itself. It is for one thread at a time.
 */
public final class Fold {
  private final Rules rules;
  private State state;
  private Edit edit = new Edit();

  /** Starts from a state, which stays valid. */
  public Fold(Rules rules, State start) {
    this.rules = rules;
    this.state = start;
  }

  /** Applies the next event. */
  public Outcome apply(Event event) {
    Step step = new Dispatch(rules, edit, state).apply(event);
    state = step.state();
    return step.outcome();
  }

  /** The state so far, in constant time. It is immutable: later events do not show in it. */
  public State state() {
    edit = new Edit();
    return state;
  }

  /** A look at the state so far that is valid only until the next event, and so slows none down. */
  public StateView peek() {
    return state;
  }
}
