/**
 * Internal: a small simulated cluster, whose reports reach the driver late and on separate
 * channels.
 */
@NullMarked
package dev.reshuffle.scenarios.internal.cluster;

import org.jspecify.annotations.NullMarked;
