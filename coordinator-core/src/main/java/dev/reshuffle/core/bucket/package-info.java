/** Bucketed tables: their bucket ids, and plans that join them without a shuffle. */
@NullMarked
package dev.reshuffle.core.bucket;

import org.jspecify.annotations.NullMarked;
