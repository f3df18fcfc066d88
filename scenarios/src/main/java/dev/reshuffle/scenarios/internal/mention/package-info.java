/** Internal: which shuffle, RDD and executors an event is about. */
@NullMarked
package dev.reshuffle.scenarios.internal.mention;

import org.jspecify.annotations.NullMarked;
