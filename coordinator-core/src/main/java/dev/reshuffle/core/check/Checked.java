package dev.reshuffle.core.check;

import io.vavr.collection.List;

/**
 * The result of checking one event.
 *
 * @param checker the checker for the next event
 * @param findings the faults that first show at this one
 */
public record Checked(Checker checker, List<Finding> findings) {}
