/** Standard output and error: safe text, tables, JSON and progress. */
@NullMarked
package dev.reshuffle.cli.console;

import org.jspecify.annotations.NullMarked;
