/** A Spark job that checks many applications' logs, and writes what it finds as a table. */
@NullMarked
package dev.reshuffle.spark.fleet;

import org.jspecify.annotations.NullMarked;
