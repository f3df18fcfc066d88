/** Internal: the replicas and the seal of each cached block. */
@NullMarked
package dev.reshuffle.core.internal.cache;

import org.jspecify.annotations.NullMarked;
