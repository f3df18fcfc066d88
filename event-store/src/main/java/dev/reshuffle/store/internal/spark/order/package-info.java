/** Internal: puts the facts of both logs into the order in which they took effect. */
@NullMarked
package dev.reshuffle.store.internal.spark.order;

import org.jspecify.annotations.NullMarked;
