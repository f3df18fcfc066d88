/** The commands that search for races: explore and fuzz. */
@NullMarked
package dev.reshuffle.cli.explore;

import org.jspecify.annotations.NullMarked;
