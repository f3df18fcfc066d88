/** The driver plugin, as Spark loads it. */
@NullMarked
package dev.reshuffle.spark;

import org.jspecify.annotations.NullMarked;
