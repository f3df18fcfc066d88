/** Internal: a chain of checksummed documents in Chronicle Queue files. */
@NullMarked
package dev.reshuffle.store.internal.queue;

import org.jspecify.annotations.NullMarked;
