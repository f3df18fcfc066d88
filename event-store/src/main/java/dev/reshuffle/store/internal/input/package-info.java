/** Internal: a file's bytes as text, decompressed, decoded and split into lines. */
@NullMarked
package dev.reshuffle.store.internal.input;

import org.jspecify.annotations.NullMarked;
