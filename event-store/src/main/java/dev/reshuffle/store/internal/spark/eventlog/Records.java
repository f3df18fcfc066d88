package dev.reshuffle.store.internal.spark.eventlog;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.reshuffle.store.history.BadInputException;
import dev.reshuffle.store.internal.input.JsonSyntax;
import dev.reshuffle.store.internal.input.Lines;
import dev.reshuffle.store.internal.input.Slice;
import dev.reshuffle.store.internal.input.TextFile;
import dev.reshuffle.store.internal.spark.fact.Origin;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cursor over one event log file. A record's type comes from its first bytes. */
final class Records implements Closeable {
  private static final String OPENING = "{\"Event\":\"";
  private static final Pattern TYPE_ELSEWHERE = Pattern.compile("\"Event\"\\s*:\\s*\"([^\"]*)\"");
  private static final Projection NOTHING = Projection.of();

  private final TextFile file;
  private final Lines lines;
  private long wholeLines;
  private boolean torn;

  Records(TextFile file) throws IOException {
    this.file = file;
    this.lines = file.lines();
  }

  /** The type of the record on a line, if it is one. */
  static @Nullable String typeOf(Slice line) {
    if (line.has(OPENING, 0)) {
      int end = OPENING.length();
      while (end < line.length() && line.at(end) != '"') {
        end++;
      }
      return line.text(OPENING.length(), end);
    }
    // Another tool has written the JSON anew, with spaces or in its own order.
    Matcher type = TYPE_ELSEWHERE.matcher(line.text(0, line.length()));
    return line.has("{", 0) && type.find() ? type.group(1) : null;
  }

  /** Moves to the next record; false at the end, or where the file is cut. */
  boolean next() throws IOException {
    if (torn || !lines.next()) {
      return false;
    }
    if (!lines.head().has("{", 0)) {
      throw bad("the line is not a JSON object");
    }
    return true;
  }

  /** The record's type. It is empty for a line that is cut before it names one. */
  String type() throws IOException {
    String type = typeOf(lines.head());
    if (type == null && read(NOTHING) != null) {
      throw bad("'Event' is missing");
    }
    return type == null ? "" : type;
  }

  Slice head() {
    return lines.head();
  }

  Origin origin() {
    return new Origin(file.name(), lines.number());
  }

  /** Ends the record by reading some of its fields; null if it is the torn end of the file. */
  @Nullable JsonObject read(Projection projection) throws IOException {
    try {
      JsonObject fields = projection.read(lines.stream());
      return skip() ? fields : null;
    } catch (JsonProcessingException broken) {
      tear(JsonSyntax.problem(broken), JsonSyntax.isUnfinished(broken));
      return null;
    }
  }

  /** Ends the record unread; false if it is the torn end of the file. */
  boolean skip() throws IOException {
    if (torn) {
      return false;
    }
    boolean closed = lines.finishLine() == '}';
    if (lines.isHeld() && (!closed || lines.lacksBreak())) {
      try {
        NOTHING.read(lines.stream());
      } catch (JsonProcessingException broken) {
        tear(JsonSyntax.problem(broken), JsonSyntax.isUnfinished(broken));
        return false;
      }
      if (!closed) {
        throw bad("broken JSON: text follows the object");
      }
    } else if (!closed) {
      tear("broken JSON: it ends before the object is closed", true);
      return false;
    }
    wholeLines = lines.number();
    return true;
  }

  /** Only the last line may be broken, and only as a cut leaves it. */
  private void tear(String problem, boolean unfinished) throws IOException {
    BadInputException broken = bad(problem);
    lines.finishLine();
    if (!(unfinished || lines.lacksBreak()) || lines.next()) {
      throw broken;
    }
    torn = true;
  }

  /** The last whole line, if the file, read to its end, stops inside a line or a frame. */
  Optional<Origin> cut() {
    return torn || lines.wasCutShort()
        ? Optional.of(new Origin(file.name(), wholeLines))
        : Optional.empty();
  }

  BadInputException bad(String problem) {
    return new BadInputException(file.location(), lines.number(), problem);
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
