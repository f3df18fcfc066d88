/** Runs a history in every order that its causes allow. */
@NullMarked
package dev.reshuffle.scenarios.explore;

import org.jspecify.annotations.NullMarked;
