package dev.reshuffle.store;

import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.outcome.Outcome;

/**
 * An event that has been logged and applied.
 *
 * @param position its place in the log, from 0
 * @param event the event
 * @param outcome what it did, with the effects that the driver should act on
 */
public record Receipt(long position, Event event, Outcome outcome) {}
