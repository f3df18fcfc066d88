/** Internal: compact binary encoding in memory. */
@NullMarked
package dev.reshuffle.core.internal.bytes;

import org.jspecify.annotations.NullMarked;
