package dev.reshuffle.core.check;

/**
 * The removal of a shuffle.
 *
 * @param leaked whether a leak has been reported since
 */
record Removal(Trail trail, boolean leaked) {}
