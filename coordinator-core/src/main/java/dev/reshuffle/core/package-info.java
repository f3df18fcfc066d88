/** The state, and the one reducer that folds events into it. */
@NullMarked
package dev.reshuffle.core;

import org.jspecify.annotations.NullMarked;
