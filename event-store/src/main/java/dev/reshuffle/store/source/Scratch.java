package dev.reshuffle.store.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.zip.ZipFile;

/** The temporary files and open archives that live as long as the sources do. */
final class Scratch implements AutoCloseable {
  private final Deque<Closeable> cleanups = new ConcurrentLinkedDeque<>();

  /** A copy of a stream that can be read again. Its file goes even if the process is killed. */
  SourceFile spool(String name, String location, InputStream once) throws IOException {
    FileChannel copy = FileChannel.open(temporaryFile(), READ, WRITE, DELETE_ON_CLOSE);
    cleanups.push(copy);
    once.transferTo(Channels.newOutputStream(copy));
    return new SpooledFile(name, location, copy);
  }

  /** Opens a zip archive, which needs a local file to seek in. */
  ZipFile unzip(SourceFile archive) throws IOException {
    Path path =
        archive instanceof LocalFile local
                && local.path().getFileSystem().equals(FileSystems.getDefault())
            ? local.path()
            : copy(archive);
    // Windows writes names in its own code page; those marked as UTF-8 are still read as such.
    ZipFile zip = new ZipFile(path.toFile(), ISO_8859_1);
    cleanups.push(zip);
    return zip;
  }

  private Path copy(SourceFile file) throws IOException {
    Path copy = temporaryFile();
    cleanups.push(() -> Files.deleteIfExists(copy));
    try (InputStream in = file.open();
        OutputStream out = Files.newOutputStream(copy)) {
      in.transferTo(out);
    }
    return copy;
  }

  private static Path temporaryFile() throws IOException {
    return Files.createTempFile("reshuffle-", ".source");
  }

  @Override
  public void close() {
    IOException first = null;
    for (Closeable cleanup = cleanups.poll(); cleanup != null; cleanup = cleanups.poll()) {
      try {
        cleanup.close();
      } catch (IOException failure) {
        first = first == null ? failure : first;
      }
    }
    if (first != null) {
      throw new UncheckedIOException(first);
    }
  }
}
