/** Internal: the spelling of names that users type and read. */
@NullMarked
package dev.reshuffle.core.internal.text;

import org.jspecify.annotations.NullMarked;
