/** Internal: events as bytes. */
@NullMarked
package dev.reshuffle.store.internal.binary;

import org.jspecify.annotations.NullMarked;
