/** Internal: reads and corrects a driver's own metadata, alike on every supported Spark release. */
@NullMarked
package dev.reshuffle.spark.internal.driver;

import org.jspecify.annotations.NullMarked;
