/** Internal: explores a recorded history of any size, whole or one output or block at a time. */
@NullMarked
package dev.reshuffle.scenarios.internal.survey;

import org.jspecify.annotations.NullMarked;
