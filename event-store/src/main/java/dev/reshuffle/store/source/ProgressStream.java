package dev.reshuffle.store.source;

import java.io.FilterInputStream;
import java.io.IOException;

/** A file's stored bytes, read with reports to the listener. */
final class ProgressStream extends FilterInputStream {
  private static final long STEP_BYTES = 1 << 20;

  private final String location;
  private final long size;
  private final SourceListener listener;
  private long read;
  private long reported;

  ProgressStream(SourceFile file, long size, SourceListener listener) throws IOException {
    super(file.open());
    this.location = file.location();
    this.size = size;
    this.listener = listener;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = in.read(into, offset, length);
    read += Math.max(count, 0);
    if (read - reported >= STEP_BYTES && read < size) {
      reported = read;
      listener.progress(location, read, size);
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    if (reported > 0) {
      reported = 0;
      listener.progress(location, size, size);
    }
    in.close();
  }
}
