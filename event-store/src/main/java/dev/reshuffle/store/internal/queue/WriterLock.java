package dev.reshuffle.store.internal.queue;

import io.vavr.control.Either;
import io.vavr.control.Try;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * The right to write a log. It is a lock of the operating system, so it dies with its process, and
 * no pid is ever compared.
 *
 * <p>POSIX drops a process's lock when it closes any descriptor of that file, so a second opener in
 * the holder's JVM must not get as far as opening it. A shared lock on the file that names the
 * holder stops it: the JVM tracks that lock itself, across class loaders.
 */
public final class WriterLock implements Closeable {
  private static final int LONGEST_NAME = 512;

  private final RandomAccessFile holder;
  private @Nullable RandomAccessFile lock;

  private WriterLock(RandomAccessFile holder) {
    this.holder = holder;
  }

  /** Takes the lock at once, or says who holds it. */
  public static Either<String, WriterLock> acquire(Path log) throws IOException {
    WriterLock attempt = new WriterLock(open(log, LogFiles.HOLDER));
    try {
      if (attempt.take(log)) {
        attempt.sign();
        return Either.right(attempt);
      }
      String name = attempt.holderName();
      attempt.close();
      return Either.left(name);
    } catch (IOException e) {
      attempt.close();
      throw e;
    }
  }

  private boolean take(Path log) throws IOException {
    try {
      holder.getChannel().tryLock(LONGEST_NAME, 1, true);
    } catch (OverlappingFileLockException heldInThisJvm) {
      return false;
    }
    lock = open(log, LogFiles.LOCK);
    return lock.getChannel().tryLock() != null;
  }

  private void sign() throws IOException {
    String name =
        "process %s on %s, since %s\n"
            .formatted(
                ProcessHandle.current().pid(),
                hostName(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS));
    byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
    holder.write(bytes);
    holder.setLength(bytes.length);
  }

  private String holderName() throws IOException {
    byte[] bytes = new byte[LONGEST_NAME];
    int length = holder.read(bytes);
    return length <= 0
        ? "a process that is just starting"
        : new String(bytes, 0, length, StandardCharsets.UTF_8).strip();
  }

  /** InetAddress is not asked, since it may query the network. */
  private static String hostName() {
    return Try.of(() -> Files.readString(Path.of("/proc/sys/kernel/hostname")).strip())
        .getOrElse(() -> System.getenv().getOrDefault("HOSTNAME", "an unnamed host"));
  }

  private static RandomAccessFile open(Path log, String name) throws IOException {
    return new RandomAccessFile(log.resolve(name).toFile(), "rw");
  }

  @Override
  public void close() throws IOException {
    try (holder) {
      if (lock != null) {
        lock.close();
      }
    }
  }
}
