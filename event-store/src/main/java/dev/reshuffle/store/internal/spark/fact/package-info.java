/** Internal: what one of Spark's logs states, in terms that both kinds of log share. */
@NullMarked
package dev.reshuffle.store.internal.spark.fact;

import org.jspecify.annotations.NullMarked;
