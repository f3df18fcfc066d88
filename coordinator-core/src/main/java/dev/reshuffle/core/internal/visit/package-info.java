/** Internal: operations that must decide something for every type of event. */
@NullMarked
package dev.reshuffle.core.internal.visit;

import org.jspecify.annotations.NullMarked;
