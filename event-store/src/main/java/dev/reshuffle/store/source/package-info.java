/** From the paths that a user names to the applications in them, and their histories. */
@NullMarked
package dev.reshuffle.store.source;

import org.jspecify.annotations.NullMarked;
