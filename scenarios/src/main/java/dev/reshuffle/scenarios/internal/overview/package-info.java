/** Internal: a history of any length, reduced to what fits on one page. */
@NullMarked
package dev.reshuffle.scenarios.internal.overview;

import org.jspecify.annotations.NullMarked;
