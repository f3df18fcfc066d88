package dev.reshuffle.core.bucket;

import io.vavr.collection.List;
import io.vavr.collection.SortedSet;
import io.vavr.collection.TreeSet;
import io.vavr.control.Option;

/**
 * As much of a condition on rows as can rule out buckets. A plan skips those buckets; testing the
 * rows of the others stays the caller's job.
 */
public final class Filter {
  /** Rules out nothing. It stands for any condition with no factory here, such as a range. */
  public static final Filter ANY = new Filter((column, buckets) -> Option.none());

  @FunctionalInterface
  private interface Pruning {
    Option<SortedSet<Integer>> apply(String bucketColumn, int buckets);
  }

  private final Pruning pruning;

  private Filter(Pruning pruning) {
    this.pruning = pruning;
  }

  /** The column has this value. With {@link Value#NULL}, this is {@code IS NULL}. */
  public static Filter equalTo(String column, Value value) {
    return in(column, List.of(value));
  }

  /** The column has one of these values. */
  public static Filter in(String column, Iterable<Value> values) {
    List<List<Value>> keys = List.ofAll(values).map(List::of);
    return new Filter(
        (bucketColumn, buckets) ->
            column.equals(bucketColumn)
                ? Option.some(TreeSet.ofAll(keys.map(key -> Buckets.idOf(key, buckets))))
                : Option.none());
  }

  /** All the filters hold. */
  public static Filter allOf(Iterable<Filter> filters) {
    List<Filter> parts = List.ofAll(filters);
    return new Filter(
        (column, buckets) ->
            parts
                .flatMap(part -> part.buckets(column, buckets))
                .reduceOption(SortedSet::intersect));
  }

  /** At least one of the filters holds. */
  public static Filter anyOf(Iterable<Filter> filters) {
    List<Filter> parts = List.ofAll(filters);
    return new Filter(
        (column, buckets) ->
            Option.traverse(parts, part -> part.buckets(column, buckets))
                .map(sets -> TreeSet.ofAll(sets.flatMap(set -> set))));
  }

  Option<SortedSet<Integer>> buckets(String bucketColumn, int buckets) {
    return pruning.apply(bucketColumn, buckets);
  }
}
