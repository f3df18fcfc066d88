/** Internal: weaves callbacks into the classes of a running Spark driver. */
@NullMarked
package dev.reshuffle.spark.internal.weave;

import org.jspecify.annotations.NullMarked;
