/** Internal: an entry of a history as one JSON object. */
@NullMarked
package dev.reshuffle.store.internal.json;

import org.jspecify.annotations.NullMarked;
