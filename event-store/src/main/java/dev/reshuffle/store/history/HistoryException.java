package dev.reshuffle.store.history;

import org.jspecify.annotations.Nullable;

/** A history cannot be read or stored. The message is written for the user. */
public abstract class HistoryException extends RuntimeException {
  HistoryException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
