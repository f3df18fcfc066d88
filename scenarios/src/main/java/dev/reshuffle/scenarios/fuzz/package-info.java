/** Histories from a simulated cluster, and a search among them for a finding. */
@NullMarked
package dev.reshuffle.scenarios.fuzz;

import org.jspecify.annotations.NullMarked;
