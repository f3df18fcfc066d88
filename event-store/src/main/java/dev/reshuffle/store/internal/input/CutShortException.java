package dev.reshuffle.store.internal.input;

import java.io.IOException;

/** A compressed file ends inside a frame. All that could be decoded has been delivered. */
final class CutShortException extends IOException {
  CutShortException(String format) {
    super("the " + format + " data is cut short");
  }
}
