package dev.reshuffle.core.check;

import io.vavr.collection.List;
import org.jspecify.annotations.Nullable;

/**
 * The positions of the events behind a fact.
 *
 * <p>All trails are equal. How a fact came about does not change what follows from it, and so
 * orders of events that differ only in their trails can be merged.
 */
final class Trail {
  static final Trail EMPTY = new Trail(-1, null);

  private final long position;
  private final @Nullable Trail earlier;

  private Trail(long position, @Nullable Trail earlier) {
    this.position = position;
    this.earlier = earlier;
  }

  Trail then(long next) {
    return new Trail(next, this);
  }

  Trail and(Trail other) {
    return other.before(Long.MAX_VALUE).foldLeft(this, Trail::then);
  }

  /** The distinct positions below the limit, ascending. */
  List<Long> before(long limit) {
    List<Long> positions = List.empty();
    for (Trail step = this; step.earlier != null; step = step.earlier) {
      positions = step.position < limit ? positions.prepend(step.position) : positions;
    }
    return positions.distinct().sorted();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Trail;
  }

  @Override
  public int hashCode() {
    return 1;
  }
}
