package dev.reshuffle.core;

import dev.reshuffle.core.outcome.Outcome;

/**
 * The result of one event.
 *
 * @param state the state after it
 * @param outcome what it did
 */
public record Step(State state, Outcome outcome) {}
