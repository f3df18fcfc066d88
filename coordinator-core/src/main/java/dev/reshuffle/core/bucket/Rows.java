package dev.reshuffle.core.bucket;

import java.util.Iterator;

/**
 * One task's input from one table, for one thread. Reading it to the end closes it.
 *
 * @param <R> the type of a row
 */
public interface Rows<R> extends Iterator<R>, AutoCloseable {
  /** Closes the files that are still open. There are no more rows afterwards. */
  @Override
  void close();
}
