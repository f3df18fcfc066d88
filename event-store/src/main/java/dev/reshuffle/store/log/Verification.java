package dev.reshuffle.store.log;

/** What {@link StoredLog#verify} found. */
public sealed interface Verification {

  /**
   * The log holds all that was acknowledged, and today's reducer reaches the writer's states.
   *
   * @param events how many events it holds
   * @param digests how many of the writer's states were compared
   */
  record Whole(long events, int digests) implements Verification {}

  /**
   * The log holds all that was acknowledged, but today's reducer reaches another state than the
   * writer had. That is a difference, not damage: the log still opens.
   *
   * @param events how many events it holds
   * @param firstPosition the start of the first interval that differs; before it the states agree
   * @param lastPosition the end of that interval; after this event they do not
   */
  record Diverged(long events, long firstPosition, long lastPosition) implements Verification {}

  /**
   * Some of what was acknowledged is gone.
   *
   * @param goodEvents how many events, from position 0 on, {@link StoredLog#salvage} can save
   * @param message the log, the damage and the good positions, in words for a user
   */
  record Damaged(long goodEvents, String message) implements Verification {}
}
