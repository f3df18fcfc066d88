/** The answers that a state gives. */
@NullMarked
package dev.reshuffle.core.query;

import org.jspecify.annotations.NullMarked;
