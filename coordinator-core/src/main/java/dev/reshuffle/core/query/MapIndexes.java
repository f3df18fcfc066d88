package dev.reshuffle.core.query;

import io.vavr.collection.Iterator;
import io.vavr.collection.List;

/**
 * A set of map indexes, as ranges, so that two billion maps that never ran take no room.
 *
 * @param ranges ascending, and apart from each other
 */
public record MapIndexes(List<Range> ranges) implements Iterable<Integer> {

  /** Whether there is no index. */
  public boolean isEmpty() {
    return ranges.isEmpty();
  }

  /** How many indexes there are. */
  public int count() {
    return ranges.foldLeft(0, (sum, range) -> sum + range.last() - range.first() + 1);
  }

  /** The indexes in ascending order, made one at a time. */
  @Override
  public Iterator<Integer> iterator() {
    return ranges.iterator().flatMap(range -> Iterator.rangeClosed(range.first(), range.last()));
  }
}
