/** Internal: turns the Spark logs of one application into a history. */
@NullMarked
package dev.reshuffle.store.internal.spark;

import org.jspecify.annotations.NullMarked;
