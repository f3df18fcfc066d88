package dev.reshuffle.store.history;

/** A file is missing, unreadable or not what it should be. The message names file and cause. */
public final class BadInputException extends HistoryException {

  /** A problem with a file as a whole. */
  public BadInputException(String file, String problem) {
    super(file + ": " + problem);
  }

  /** A problem with one line, counted from 1. */
  public BadInputException(String file, long line, String problem) {
    this(file + ":" + line, problem);
  }
}
