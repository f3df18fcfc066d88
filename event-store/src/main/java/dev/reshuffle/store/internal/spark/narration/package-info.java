/** Internal: tells ordered facts as events, each in its place in the causal order. */
@NullMarked
package dev.reshuffle.store.internal.spark.narration;

import org.jspecify.annotations.NullMarked;
