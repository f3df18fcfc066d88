/** The subcommands that store, list and replay a history. */
@NullMarked
package dev.reshuffle.cli.history;

import org.jspecify.annotations.NullMarked;
