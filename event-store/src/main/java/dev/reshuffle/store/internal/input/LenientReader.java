package dev.reshuffle.store.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/** Reads UTF-8, and takes a byte that is not UTF-8 for Windows-1252, as an editor saved it. */
public final class LenientReader extends Reader {
  private final InputStream in;
  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private final ByteBuffer bytes;
  private boolean ended;
  private char previous = '\n';

  /** A reader that decodes no more than the given number of bytes ahead. */
  public LenientReader(InputStream in, int chunkBytes) {
    this.in = in;
    this.bytes = ByteBuffer.allocate(chunkBytes).limit(0);
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    CharBuffer chars = CharBuffer.wrap(into, offset, length);
    while (true) {
      if (decoder.decode(bytes, chars, ended).isError() && chars.hasRemaining()) {
        chars.put(new String(new byte[] {bytes.get()}, Charset.forName("windows-1252")));
      } else if (chars.position() > offset || length == 0) {
        return blankMarks(into, offset, chars.position());
      } else if (ended) {
        return -1;
      } else {
        fill();
      }
    }
  }

  /** Joined files keep their byte-order marks, and DOS tools end a file with Ctrl-Z. */
  private int blankMarks(char[] chars, int from, int to) {
    for (int i = from; i < to; i++) {
      if ((chars[i] == '\ufeff' && previous == '\n') || chars[i] == '\u001a') {
        chars[i] = ' ';
      }
      previous = chars[i];
    }
    return to - from;
  }

  @SuppressWarnings("ByteBufferBackingArray") // It is the array that the constructor allocated.
  private void fill() throws IOException {
    bytes.compact();
    int read = in.read(bytes.array(), bytes.position(), bytes.remaining());
    ended = read < 0;
    bytes.position(bytes.position() + Math.max(read, 0)).flip();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
