/** Internal: reads a Spark event log into facts. */
@NullMarked
package dev.reshuffle.store.internal.spark.eventlog;

import org.jspecify.annotations.NullMarked;
