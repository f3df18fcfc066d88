/** The durable, thread-safe coordinator that a driver embeds. */
@NullMarked
package dev.reshuffle.store;

import org.jspecify.annotations.NullMarked;
