/** Internal: persistent collections over primitives, for the tables that every event touches. */
@NullMarked
package dev.reshuffle.core.internal.collect;

import org.jspecify.annotations.NullMarked;
