package dev.reshuffle.core.bucket;

import io.vavr.collection.Iterator;
import io.vavr.collection.List;
import io.vavr.control.Try;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.Supplier;

/** The files that one task has open, so that each is closed once however the task ends. */
final class OpenFiles implements AutoCloseable {
  private final Set<AutoCloseable> open = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean closed;

  /** Opens a file, which closes itself after its last row. */
  <R> Iterator<R> open(Supplier<java.util.Iterator<R>> file) {
    java.util.Iterator<R> rows = file.get();
    if (!(rows instanceof AutoCloseable resource)) {
      return Iterator.ofAll(rows);
    }
    open.add(resource);
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        boolean more = open.contains(resource) && rows.hasNext();
        if (!more && open.remove(resource)) {
          Try.run(resource::close).get();
        }
        return more;
      }

      @Override
      public R next() {
        return rows.next();
      }
    };
  }

  /** Hands these files over to the reader of the rows that come from them. */
  <R> Rows<R> closedWith(java.util.Iterator<R> rows) {
    return new Rows<>() {
      @Override
      public boolean hasNext() {
        return !closed && rows.hasNext();
      }

      @Override
      public R next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return rows.next();
      }

      @Override
      public void close() {
        OpenFiles.this.close();
      }
    };
  }

  /** Closes every file, and only then throws the first failure. */
  @Override
  public void close() {
    closed = true;
    List<AutoCloseable> resources = List.ofAll(open);
    open.clear();
    resources.map(resource -> Try.run(resource::close)).forEach(Try::get);
  }
}
