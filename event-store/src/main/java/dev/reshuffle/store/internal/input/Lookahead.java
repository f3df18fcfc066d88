package dev.reshuffle.store.internal.input;

import java.io.IOException;
import java.io.PushbackInputStream;
import java.util.Arrays;

/** Looks ahead in a stream, to tell its format. */
final class Lookahead {
  private Lookahead() {}

  /** The next bytes, which stay in the stream; fewer if it ends or is cut short before. */
  static byte[] peek(PushbackInputStream in, int count) throws IOException {
    byte[] bytes = new byte[count];
    int length = 0;
    try {
      for (int read = 0; read >= 0 && length < count; ) {
        read = in.read(bytes, length, count - length);
        length += Math.max(read, 0);
      }
    } catch (CutShortException cut) {
      // The stream says so again to whoever reads that far.
    }
    in.unread(bytes, 0, length);
    return Arrays.copyOf(bytes, length);
  }
}
