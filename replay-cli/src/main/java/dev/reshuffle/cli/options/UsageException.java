package dev.reshuffle.cli.options;

/** The arguments ask for something that the history cannot answer. The message says what. */
public final class UsageException extends RuntimeException {

  /** A refusal in words for the user. */
  public UsageException(String message) {
    super(message);
  }
}
