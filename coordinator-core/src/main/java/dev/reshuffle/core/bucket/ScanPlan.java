package dev.reshuffle.core.bucket;

import io.vavr.collection.Iterator;
import io.vavr.collection.List;
import io.vavr.collection.SortedSet;
import io.vavr.control.Option;
import java.util.Objects;

/**
 * How the tasks of a join get the rows of one table.
 *
 * @param table the table
 * @param tasks the number of tasks
 * @param exchange whether the rows go through an exchange; the scan is then not a bucketed one
 * @param pruned the only buckets that are read, if a filter rules out the others
 * @param partitionBy the columns whose {@linkplain Buckets#idOf bucket id} among {@code tasks} is a
 *     row's task
 * @param orderBy the columns that each task's rows come sorted by, paired in order with those of
 *     the other side; none in a shuffled hash join
 * @param sort whether that order takes a sort; if not, merging the sorted files gives it
 */
public record ScanPlan(
    Table table,
    int tasks,
    boolean exchange,
    Option<SortedSet<Integer>> pruned,
    List<String> partitionBy,
    List<String> orderBy,
    boolean sort) {

  /** The number of tasks, if each reads several buckets. */
  public Option<Integer> coalescedTo() {
    return Option.when(!exchange && tasks < table.buckets(), tasks);
  }

  /** The number of tasks, if several share each bucket. */
  public Option<Integer> dividedTo() {
    return Option.when(!exchange && tasks > table.buckets(), tasks);
  }

  /** The number of buckets that are read. */
  public int selectedBucketCount() {
    return pruned.map(SortedSet::size).getOrElse(table.buckets());
  }

  /** The buckets that are read, in order. */
  public Iterator<Integer> selectedBuckets() {
    return pruned.map(SortedSet::iterator).getOrElse(() -> Iterator.range(0, table.buckets()));
  }

  /**
   * The buckets that one task reads, in order: none if its rows come from an exchange.
   *
   * @throws IndexOutOfBoundsException if there is no such task
   */
  public Iterator<Integer> bucketsOf(int task) {
    Objects.checkIndex(task, tasks);
    if (exchange) {
      return Iterator.empty();
    }
    int shares = Math.max(1, table.buckets() / tasks);
    return Iterator.range(0, shares)
        .map(share -> task % table.buckets() + share * tasks)
        .filter(bucket -> pruned.forAll(selected -> selected.contains(bucket)));
  }

  /** Runs this side of the plan over the table's rows. Nothing is opened until a task is read. */
  public <R> TaskInputs<R> run(TableSource<R> source) {
    return new TaskInputs<>(this, source);
  }
}
