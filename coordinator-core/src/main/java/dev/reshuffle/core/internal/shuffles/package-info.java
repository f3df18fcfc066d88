/** Internal: where each map output is. */
@NullMarked
package dev.reshuffle.core.internal.shuffles;

import org.jspecify.annotations.NullMarked;
