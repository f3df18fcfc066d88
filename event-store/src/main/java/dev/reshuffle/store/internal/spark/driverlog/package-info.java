/** Internal: reads a Spark driver log, in any layout, into facts. */
@NullMarked
package dev.reshuffle.store.internal.spark.driverlog;

import org.jspecify.annotations.NullMarked;
