/** Weaves callbacks into the classes of a running Spark driver. */
@NullMarked
package dev.reshuffle.spark.weave;

import org.jspecify.annotations.NullMarked;
