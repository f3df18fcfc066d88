/** The commands that print a plan: which blocks to read, and how to join two tables. */
@NullMarked
package dev.reshuffle.cli.plan;

import org.jspecify.annotations.NullMarked;
