/** Internal: the causal order that the envelopes of a history declare. */
@NullMarked
package dev.reshuffle.scenarios.internal.order;

import org.jspecify.annotations.NullMarked;
