/** Reads and corrects a driver's own metadata, alike on every supported Spark release. */
@NullMarked
package dev.reshuffle.spark.driver;

import org.jspecify.annotations.NullMarked;
