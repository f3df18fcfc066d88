/** The one interface through which any tracker is explored and fuzzed. */
@NullMarked
package dev.reshuffle.scenarios.tracker;

import org.jspecify.annotations.NullMarked;
