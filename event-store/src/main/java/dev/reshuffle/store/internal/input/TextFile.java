package dev.reshuffle.store.internal.input;

import java.io.IOException;
import java.io.InputStream;

/**
 * A file of text in any supported compression and encoding.
 *
 * @param name its last name, which imported events carry
 * @param location what messages call it
 * @param stored its bytes as they are stored
 */
public record TextFile(String name, String location, Bytes stored) {

  /** Bytes that can be read from the start any number of times. */
  public interface Bytes {
    /** Starts a reading, which the caller closes. */
    InputStream open() throws IOException;
  }

  /** Its location without its name. */
  public String folder() {
    return location.endsWith(name) ? location.substring(0, location.length() - name.length()) : "";
  }

  /** The text as UTF-8, without a byte-order mark. */
  public InputStream utf8() throws IOException {
    InputStream in = stored.open();
    try {
      return Encodings.toUtf8(Compression.undo(in));
    } catch (IOException | RuntimeException failure) {
      in.close();
      throw failure;
    }
  }

  /** The text, line by line. */
  public Lines lines() throws IOException {
    return new Lines(location, utf8());
  }
}
