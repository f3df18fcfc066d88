package dev.reshuffle.store.internal.queue;

import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** The gate that each change to a log's files passes, so that a test can fail each in turn. */
@FunctionalInterface
public interface Disk {

  /** Lets every change happen. */
  Disk REAL = Change::make;

  /** Makes the change. */
  void apply(Change change) throws IOException;

  /** One change to a file. */
  @FunctionalInterface
  interface Change {
    /** Makes it. */
    void make() throws IOException;
  }

  /** Forces a file or a directory to disk. */
  default void force(Path path) throws IOException {
    apply(
        () -> {
          // It forces on the calling thread, and unlike a FileChannel survives an interrupt.
          try (AsynchronousFileChannel channel =
              AsynchronousFileChannel.open(path, StandardOpenOption.READ)) {
            channel.force(false);
          }
        });
  }

  /** Renames a file or a directory in one step. */
  default void rename(Path from, Path to) throws IOException {
    apply(() -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
  }

  /** Deletes a file, or a directory with all that it holds, if it exists. */
  default void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (String name : LogFiles.names(path)) {
        delete(path.resolve(name));
      }
    }
    apply(() -> Files.deleteIfExists(path));
  }
}
