package dev.reshuffle.core.internal.step;

import dev.reshuffle.core.outcome.Outcome;
import dev.reshuffle.core.outcome.Reason;

/**
 * What one subject's part of the reducer returns.
 *
 * @param <S> the subject's state
 * @param next that state after the event
 * @param outcome what the event did
 */
public record Change<S>(S next, Outcome outcome) {

  /** A change without effects. */
  public static <S> Change<S> of(S next, Reason reason) {
    return new Change<>(next, Outcome.of(reason));
  }
}
