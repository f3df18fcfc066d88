/** Internal: a history in a JSON Lines file. */
@NullMarked
package dev.reshuffle.store.internal.jsonlines;

import org.jspecify.annotations.NullMarked;
