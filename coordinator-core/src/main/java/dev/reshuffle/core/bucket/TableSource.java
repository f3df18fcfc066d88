package dev.reshuffle.core.bucket;

import io.vavr.collection.List;
import java.util.Iterator;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * The way to a table's rows. Each iterator must give its rows in the table's sort order, and must
 * not reuse a row object. One that is {@link AutoCloseable} is closed when it has been read, or
 * when its task's {@link Rows} are closed.
 *
 * @param <R> the type of a row
 */
public final class TableSource<R> {
  private final IntFunction<List<Supplier<Iterator<R>>>> files;
  private final BiFunction<R, String, Value> column;

  private TableSource(
      IntFunction<List<Supplier<Iterator<R>>>> files, BiFunction<R, String, Value> column) {
    this.files = files;
    this.column = column;
  }

  /**
   * A table with one stream of rows for each bucket.
   *
   * @param open opens a bucket, perhaps more than once
   * @param column a row's value in the named column
   */
  public static <R> TableSource<R> ofBuckets(
      IntFunction<? extends Iterator<R>> open, BiFunction<R, String, Value> column) {
    return TableSource.<Integer, R>ofFiles(List::of, open::apply, column);
  }

  /**
   * A table with any number of files for each bucket, each sorted on its own, as Spark writes them.
   *
   * @param filesOf lists a bucket's files
   * @param open opens a file, perhaps more than once
   * @param column a row's value in the named column
   */
  public static <F, R> TableSource<R> ofFiles(
      IntFunction<? extends Iterable<F>> filesOf,
      Function<F, ? extends Iterator<R>> open,
      BiFunction<R, String, Value> column) {
    return new TableSource<>(
        bucket -> List.ofAll(filesOf.apply(bucket)).map(file -> () -> open.apply(file)), column);
  }

  List<Supplier<Iterator<R>>> filesOf(int bucket) {
    return files.apply(bucket);
  }

  List<Value> key(R row, List<String> columns) {
    return columns.map(name -> column.apply(row, name));
  }
}
