/** The switches that decide how the reducer treats a race, and their presets. */
@NullMarked
package dev.reshuffle.core.rules;

import org.jspecify.annotations.NullMarked;
