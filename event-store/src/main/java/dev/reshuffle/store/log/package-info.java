/** A history stored in a Chronicle log: reading, creating, verifying and salvaging one. */
@NullMarked
package dev.reshuffle.store.log;

import org.jspecify.annotations.NullMarked;
