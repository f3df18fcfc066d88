package dev.reshuffle.spark.internal.weave;

import org.jspecify.annotations.Nullable;

/** The hooks cannot be installed. The message is written for the user. */
public final class WeavingException extends Exception {
  WeavingException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
