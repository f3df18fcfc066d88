/** A history of events, whatever it is stored in, and how reading one can fail. */
@NullMarked
package dev.reshuffle.store.history;

import org.jspecify.annotations.NullMarked;
