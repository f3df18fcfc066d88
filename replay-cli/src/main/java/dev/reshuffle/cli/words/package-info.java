/** Events, findings and remedies in plain words. */
@NullMarked
package dev.reshuffle.cli.words;

import org.jspecify.annotations.NullMarked;
