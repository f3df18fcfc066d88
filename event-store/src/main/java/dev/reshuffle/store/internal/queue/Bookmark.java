package dev.reshuffle.store.internal.queue;

import java.io.IOException;
import java.nio.file.Path;

/**
 * A way back to a place in a log that need not read the files before it.
 *
 * @param place the place
 * @param segmentStart the start of the file that it is in
 * @param earlierFiles a hash of the size and time of each earlier file, from when it was good
 */
public record Bookmark(Cursor place, Cursor segmentStart, long earlierFiles) {

  /** Where checking must begin: at the log's start if an earlier file has been touched. */
  public Cursor checkFrom(Path log) throws IOException {
    boolean untouched = LogFiles.fingerprint(log, segmentStart.segment()) == earlierFiles;
    return untouched ? segmentStart : Cursor.START;
  }
}
