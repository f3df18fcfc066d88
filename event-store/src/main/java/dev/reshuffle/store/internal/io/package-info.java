/** Internal: what all work on files has in common. */
@NullMarked
package dev.reshuffle.store.internal.io;

import org.jspecify.annotations.NullMarked;
