package dev.reshuffle.store.internal.binary;

/** The bytes are intact, but name something that only a later release knows. */
public final class NewerFormatException extends RuntimeException {
  NewerFormatException(String unknown) {
    super(unknown);
  }
}
