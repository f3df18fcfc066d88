package dev.reshuffle.spark.fleet;

/** The job cannot start as it was asked to. The message is written for the user. */
final class UsageException extends RuntimeException {
  UsageException(String message) {
    super(message);
  }
}
