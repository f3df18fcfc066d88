package dev.reshuffle.store.internal.queue;

/**
 * A place between two documents of a log.
 *
 * @param segment the number of the file that it is in
 * @param offset where in that file
 * @param documents how many documents come before it
 * @param events how many events those hold
 * @param chain the checksum of the last of them, which depends on all the others
 */
public record Cursor(int segment, long offset, long documents, long events, int chain) {

  /** The place before the first document. */
  public static final Cursor START = new Cursor(0, 0, 0, 0, 0);

  /** Whether the same documents come before both. */
  public boolean followsSameDocuments(Cursor other) {
    return documents == other.documents && events == other.events && chain == other.chain;
  }

  Cursor after(long endOffset, int moreEvents, int checksum) {
    return new Cursor(segment, endOffset, documents + 1, events + moreEvents, checksum);
  }

  Cursor atStartOf(int nextSegment) {
    return new Cursor(nextSegment, 0, documents, events, chain);
  }
}
