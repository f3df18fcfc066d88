package dev.reshuffle.store.history;

import dev.reshuffle.core.State;

/**
 * The state at one moment of a history. It is immutable, and stays valid whatever happens next.
 *
 * @param events how many events it reflects, which is also the position of the next
 * @param state the state after them, with all its queries
 */
public record Snapshot(long events, State state) {}
