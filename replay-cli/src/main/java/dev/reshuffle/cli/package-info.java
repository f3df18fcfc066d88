/**
 * The {@code reshuffle} command: its entry point and its list of subcommands. Nothing in or below
 * this package is Java API.
 */
@NullMarked
package dev.reshuffle.cli;

import org.jspecify.annotations.NullMarked;
