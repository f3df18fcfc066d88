/** Internal: what the subjects' parts of the reducer have in common. */
@NullMarked
package dev.reshuffle.core.internal.step;

import org.jspecify.annotations.NullMarked;
