/** Internal: the shuffle blocks that each task attempt wrote. */
@NullMarked
package dev.reshuffle.core.internal.counts;

import org.jspecify.annotations.NullMarked;
