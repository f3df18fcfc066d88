/** The subcommands that say what went wrong, and why. */
@NullMarked
package dev.reshuffle.cli.postmortem;

import org.jspecify.annotations.NullMarked;
