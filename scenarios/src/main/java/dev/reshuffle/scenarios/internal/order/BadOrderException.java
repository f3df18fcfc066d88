package dev.reshuffle.scenarios.internal.order;

/** The envelopes of a history declare no valid order. */
public final class BadOrderException extends IllegalArgumentException {
  BadOrderException(int position, String problem) {
    super("the event at position " + position + " " + problem);
  }
}
