package dev.reshuffle.core.internal.collect;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A persistent stack of longs, in chunks, at about ten bytes each. */
final class LongStack {
  static final LongStack EMPTY = new LongStack(new long[0], null);
  private static final int CHUNK = 16;

  private final long[] top;
  private final @Nullable LongStack below;

  private LongStack(long[] top, @Nullable LongStack below) {
    this.top = top;
    this.below = below;
  }

  /** This stack with the items, whose array it may keep. */
  LongStack push(long... items) {
    if (top.length + items.length > CHUNK && top.length >= CHUNK / 2) {
      return new LongStack(items, this);
    }
    long[] longer = Arrays.copyOf(top, top.length + items.length);
    System.arraycopy(items, 0, longer, top.length, items.length);
    return new LongStack(longer, below);
  }

  /** The distinct items, ascending, so that the order of pushes does not show. */
  long[] sorted() {
    int count = 0;
    for (LongStack chunk = this; chunk != null; chunk = chunk.below) {
      count += chunk.top.length;
    }
    long[] items = new long[count];
    for (LongStack chunk = this; chunk != null; chunk = chunk.below) {
      count -= chunk.top.length;
      System.arraycopy(chunk.top, 0, items, count, chunk.top.length);
    }
    Arrays.sort(items);
    int distinct = 0;
    for (long item : items) {
      if (distinct == 0 || item != items[distinct - 1]) {
        items[distinct++] = item;
      }
    }
    return Arrays.copyOf(items, distinct);
  }
}
