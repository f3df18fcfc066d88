package dev.reshuffle.store.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The compression formats, each known by its first bytes. */
enum Compression {
  GZIP("gzip", "\u001f\u008b"),
  ZSTD("zstd", "\\(\u00b5/\u00fd|[P-_]\\*M\u0018"),
  LZ4_BLOCKS("lz4", "LZ4Block"),
  LZ4_FRAMES("lz4", "\u0004\"M\u0018"),
  LZF("lzf", "ZV[\u0000\u0001]"),
  SNAPPY("snappy", "\u0082SNAPPY\u0000"),
  SNAPPY_FRAMES("snappy", "\u00ff\u0006\u0000\u0000sNaPpY");

  /** Enough for a zstd event log that was gzipped twice on its way. */
  private static final int MAX_LAYERS = 3;

  private static final int MAGIC_BYTES = 10;

  private final String label;
  private final Pattern magic;

  Compression(String label, String magic) {
    this.label = label;
    this.magic = Pattern.compile(magic);
  }

  String label() {
    return label;
  }

  /** The content of the stream, with every layer of compression taken off. */
  static InputStream undo(InputStream stored) throws IOException {
    InputStream content = stored;
    for (int layers = 0; layers <= MAX_LAYERS; layers++) {
      PushbackInputStream in = new PushbackInputStream(content, MAGIC_BYTES);
      Compression format = startingWith(new String(Lookahead.peek(in, MAGIC_BYTES), ISO_8859_1));
      if (format == null) {
        return in;
      }
      content = new Decompressed(format, in);
    }
    content.close();
    throw new IOException("it is compressed more than " + MAX_LAYERS + " times over");
  }

  private static @Nullable Compression startingWith(String start) {
    for (Compression format : values()) {
      if (format.magic.matcher(start).lookingAt()) {
        return format;
      }
    }
    return null;
  }
}
