/** The {@code reshuffle} command: its entry point and its list of subcommands. */
@NullMarked
package dev.reshuffle.cli;

import org.jspecify.annotations.NullMarked;
