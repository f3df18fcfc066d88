package dev.reshuffle.store.internal.journal;

import dev.reshuffle.core.Fold;
import dev.reshuffle.core.State;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.store.history.Snapshot;
import dev.reshuffle.store.internal.queue.Bookmark;
import dev.reshuffle.store.internal.queue.Cursor;
import io.vavr.collection.List;
import io.vavr.control.Option;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A state rebuilt from a log.
 *
 * @param snapshot the state
 * @param restored how many of its events came from a stored snapshot, and were not replayed
 * @param end the end of the log, up to which all has been checked
 */
public record Recovery(Snapshot snapshot, long restored, Cursor end) {

  /** The state before a position, or at the end if that is sooner, from the nearest snapshot. */
  public static Recovery underOwnRules(Path log, Rules rules, long endPosition) throws IOException {
    Snapshots snapshots = new Snapshots(log);
    List<Bookmark> bookmarks = snapshots.bookmarks();
    for (Bookmark bookmark : bookmarks.filter(it -> it.place().events() <= endPosition)) {
      try (LogReader reader = new LogReader(log, bookmark.checkFrom(log))) {
        reader.skipTo(bookmark.place().documents());
        boolean ofThisLog = reader.cursor().followsSameDocuments(bookmark.place());
        Option<Snapshot> start = ofThisLog ? snapshots.load(bookmark) : Option.none();
        if (start.isDefined()) {
          return replay(log, reader, rules, start.get(), endPosition);
        }
      }
    }
    return fromStart(log, rules, endPosition);
  }

  /** The same without snapshots, which are of no use under other rules than the log's. */
  public static Recovery fromStart(Path log, Rules rules, long endPosition) throws IOException {
    try (LogReader reader = new LogReader(log, Cursor.START)) {
      return replay(log, reader, rules, new Snapshot(0, State.EMPTY), endPosition);
    }
  }

  private static Recovery replay(
      Path log, LogReader reader, Rules rules, Snapshot start, long endPosition)
      throws IOException {
    Fold fold = new Fold(rules, start.state());
    reader.entries(endPosition, (entry, position) -> fold.apply(entry.event()));
    Cursor read = reader.cursor();
    Snapshot reached = new Snapshot(Math.min(endPosition, read.events()), fold.state());
    return new Recovery(
        reached, start.events(), read.events() < endPosition ? read : checkRest(log, read));
  }

  /** Damage after the position that was asked for is still damage. */
  private static Cursor checkRest(Path log, Cursor read) throws IOException {
    List<Bookmark> bookmarks = new Snapshots(log).bookmarks();
    Cursor trusted = bookmarks.isEmpty() ? read : bookmarks.head().checkFrom(log);
    Cursor from = trusted.documents() > read.documents() ? trusted : read;
    try (LogReader reader = new LogReader(log, from)) {
      reader.skipTo(Long.MAX_VALUE);
      return reader.cursor();
    }
  }
}
