/** The events of a history, and the envelope that each may carry. */
@NullMarked
package dev.reshuffle.core.event;

import org.jspecify.annotations.NullMarked;
