/** Internal: a log together with the state that it folds to, its digests and its snapshots. */
@NullMarked
package dev.reshuffle.store.internal.journal;

import org.jspecify.annotations.NullMarked;
