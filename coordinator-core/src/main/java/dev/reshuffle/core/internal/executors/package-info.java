/** Internal: which executors exist, where, and whether they are leaving. */
@NullMarked
package dev.reshuffle.core.internal.executors;

import org.jspecify.annotations.NullMarked;
