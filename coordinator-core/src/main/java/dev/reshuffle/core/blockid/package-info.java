/**
 * Shuffle block ids with no bit layout: which ones a reducer must fetch, and a reader that takes
 * each once.
 */
@NullMarked
package dev.reshuffle.core.blockid;

import org.jspecify.annotations.NullMarked;
