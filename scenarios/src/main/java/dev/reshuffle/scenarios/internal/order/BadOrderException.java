package dev.reshuffle.scenarios.internal.order;

/** The envelopes of a history declare no valid order. */
public final class BadOrderException extends IllegalArgumentException {
  private final int position;

  BadOrderException(int position, String problem) {
    super("the event at position " + position + " " + problem);
    this.position = position;
  }

  /** The position of the event whose envelope is wrong. */
  public int position() {
    return position;
  }
}
