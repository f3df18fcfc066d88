/** Internal: the registered bucketed tables. */
@NullMarked
package dev.reshuffle.core.internal.tables;

import org.jspecify.annotations.NullMarked;
