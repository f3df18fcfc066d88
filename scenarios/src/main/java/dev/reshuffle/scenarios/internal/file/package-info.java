/**
 * Internal: scenario files, each a race as YAML, with what each set of rules is expected to make of
 * it.
 */
@NullMarked
package dev.reshuffle.scenarios.internal.file;

import org.jspecify.annotations.NullMarked;
