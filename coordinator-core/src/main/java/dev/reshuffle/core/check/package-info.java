/** The checker: it follows a history on its own, and holds a state against what was true. */
@NullMarked
package dev.reshuffle.core.check;

import org.jspecify.annotations.NullMarked;
