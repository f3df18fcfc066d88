/** Internal: turns a driver's calls into a stored history, checks it, and repairs the tracker. */
@NullMarked
package dev.reshuffle.spark.internal.record;

import org.jspecify.annotations.NullMarked;
