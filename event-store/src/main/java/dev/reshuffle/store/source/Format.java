package dev.reshuffle.store.source;

import dev.reshuffle.core.event.EventType;
import dev.reshuffle.store.internal.input.Lines;
import dev.reshuffle.store.internal.input.Slice;
import dev.reshuffle.store.internal.input.TextFile;
import dev.reshuffle.store.internal.spark.eventlog.EventLogFile;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the first lines of a file show it to be. */
enum Format {
  EVENT_LOG,
  /** An event log that a tool has indented, or made an array of. */
  REFORMATTED_EVENT_LOG,
  JSON_LINES,
  /** JSON with no event at its start: JSON Lines gone wrong, a driver log, or neither. */
  OTHER_JSON,
  /** Lines with log levels: perhaps a driver log. */
  OTHER_LOG,
  OTHER_TEXT,
  EMPTY,
  TAR,
  BINARY;

  private static final int OPENING_LINES = 20;
  private static final int TAR_MAGIC_AT = 257;
  private static final int TEXT_BYTES = 1024;
  private static final Pattern TYPE = Pattern.compile("\"type\"\\s*:\\s*\"([a-z-]+)\"");
  private static final Pattern RECORD = Pattern.compile("[\\[{]*\"Event\": ?\"SparkListener");
  private static final Pattern LEVEL = Pattern.compile("\\d:\\d\\d.*\\b(?:INFO|WARN|ERROR)\\b");

  static Format of(TextFile file) throws IOException {
    Format format = EMPTY;
    try (Lines lines = file.lines()) {
      for (int i = 0; i < OPENING_LINES && lines.next(); i++) {
        Slice line = lines.head();
        if (format == EMPTY) {
          format = ofFirst(line);
        }
        if (format == TAR || format == BINARY) {
          return format;
        } else if (EventLogFile.isRecord(line)) {
          return EVENT_LOG;
        } else if (format == OTHER_JSON && RECORD.matcher(line.text(0, TEXT_BYTES)).lookingAt()) {
          return REFORMATTED_EVENT_LOG;
        } else if (isEvent(line, format)) {
          return JSON_LINES;
        } else if (LEVEL.matcher(line.text(0, TEXT_BYTES)).find()) {
          format = OTHER_LOG;
        }
      }
      if (format == EMPTY && lines.wasCutShort()) {
        throw new IOException("its compressed data is cut short before the first line");
      }
    }
    return format;
  }

  private static Format ofFirst(Slice line) {
    if (line.first(TEXT_BYTES).indexOf("\0") >= 0) {
      return line.has("ustar", TAR_MAGIC_AT) ? TAR : BINARY;
    }
    return line.has("{", 0) || line.has("[{", 0) || line.text(0, TEXT_BYTES).strip().equals("[")
        ? OTHER_JSON
        : OTHER_TEXT;
  }

  /** A scenario or a page of documentation can quote events, but not as JSON from its start. */
  private static boolean isEvent(Slice line, Format start) {
    Matcher type = TYPE.matcher(line.text(0, line.length()));
    return start == OTHER_JSON && type.find() && EventType.labelled(type.group(1)).isDefined();
  }
}
