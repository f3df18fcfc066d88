package dev.reshuffle.core.outcome;

import io.vavr.collection.List;

/**
 * What one event did.
 *
 * @param reason why, which implies the status
 * @param effects what the caller should do, in an order that depends on the state alone
 */
public record Outcome(Reason reason, List<Effect> effects) {

  /** An outcome without effects. */
  public static Outcome of(Reason reason) {
    return new Outcome(reason, List.empty());
  }

  /** Whether the event was applied, buffered, ignored or rejected. */
  public Status status() {
    return reason.status();
  }
}
