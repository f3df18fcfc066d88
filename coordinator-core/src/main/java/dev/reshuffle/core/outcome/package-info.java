/** What an event did, why, and what the caller should do about it. */
@NullMarked
package dev.reshuffle.core.outcome;

import org.jspecify.annotations.NullMarked;
