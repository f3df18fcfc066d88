package dev.reshuffle.cli.console;

import io.vavr.control.Option;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Remembers the first failure to write and discards the rest, so that a command can finish. */
final class GuardedOutput extends OutputStream {
  private final OutputStream target;
  private @Nullable IOException failure;

  GuardedOutput(OutputStream target) {
    this.target = target;
  }

  Option<IOException> failure() {
    return Option.of(failure);
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      if (failure == null) {
        target.write(bytes, offset, length);
      }
    } catch (IOException e) {
      failure = e;
    }
  }
}
