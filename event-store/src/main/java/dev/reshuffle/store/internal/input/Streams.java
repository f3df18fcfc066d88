package dev.reshuffle.store.internal.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;

/** What the streams of this package share. */
final class Streams {
  private Streams() {}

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

  /** A stream that is read in blocks. */
  abstract static class Blockwise extends InputStream {
    @Override
    public final int read() throws IOException {
      byte[] one = new byte[1];
      return readNBytes(one, 0, 1) == 1 ? one[0] & 0xff : -1;
    }

    @Override
    public abstract int read(byte[] into, int offset, int length) throws IOException;
  }
}
