/** Internal: the questions that an engineer on call asks of one history. */
@NullMarked
package dev.reshuffle.scenarios.internal.postmortem;

import org.jspecify.annotations.NullMarked;
