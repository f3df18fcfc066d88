package dev.reshuffle.store.internal.journal;

import dev.reshuffle.store.internal.queue.Document;

/** A batch is longer than a document may be. Nothing of it was logged or applied. */
public final class BatchTooLargeException extends RuntimeException {
  BatchTooLargeException() {
    super(
        "an event, or a batch of them, may take at most "
            + (Document.MOST_BYTES >> 20)
            + " MiB in the log");
  }
}
