package dev.reshuffle.core.bucket;

import io.vavr.collection.List;
import io.vavr.collection.SortedSet;
import io.vavr.control.Option;

/**
 * How a table's rows are laid out.
 *
 * @param name its name
 * @param buckets its number of buckets
 * @param bucketBy the columns whose hash chooses the bucket; none if it is not bucketed
 * @param sortBy the columns that each file is sorted by, ascending with nulls first
 */
public record Table(String name, int buckets, List<String> bucketBy, List<String> sortBy) {

  /** Throws {@link IllegalArgumentException} if there is not at least one bucket. */
  public Table {
    Buckets.checked(buckets);
  }

  /** A table that is not bucketed. All its rows are read as bucket 0. */
  public static Table unbucketed(String name) {
    return new Table(name, 1, List.empty(), List.empty());
  }

  /**
   * The only buckets that can hold rows that pass the filter, or none if any bucket can. As in
   * Spark, only a table with one bucket column and several buckets is pruned.
   */
  public Option<SortedSet<Integer>> prune(Filter filter) {
    return bucketBy.size() == 1 && buckets > 1
        ? filter.buckets(bucketBy.head(), buckets)
        : Option.none();
  }
}
