/** What several subcommands share: their options, and the exit codes. */
@NullMarked
package dev.reshuffle.cli.options;

import org.jspecify.annotations.NullMarked;
