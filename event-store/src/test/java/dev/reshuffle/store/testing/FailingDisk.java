package dev.reshuffle.store.testing;

import dev.reshuffle.store.internal.queue.Disk;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/** A disk on which one change fails, counted from 0: before it is made, or just after. */
public final class FailingDisk implements Disk {
  private final AtomicInteger changes = new AtomicInteger();
  private final int failing;
  private final boolean madeAnyway;

  public FailingDisk(int failing, boolean madeAnyway) {
    this.failing = failing;
    this.madeAnyway = madeAnyway;
  }

  public boolean hasFailed() {
    return changes.get() > failing;
  }

  @Override
  public void apply(Change change) throws IOException {
    boolean fails = changes.getAndIncrement() == failing;
    if (!fails || madeAnyway) {
      change.make();
    }
    if (fails) {
      throw new IOException("Input/output error");
    }
  }
}
