package dev.reshuffle.store.history;

/** A history cannot be read or stored. The message is written for the user. */
public abstract sealed class HistoryException extends RuntimeException
    permits BadInputException, DamagedLogException {
  HistoryException(String message) {
    super(message);
  }
}
