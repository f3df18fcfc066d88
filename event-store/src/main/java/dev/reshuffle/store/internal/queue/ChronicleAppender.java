package dev.reshuffle.store.internal.queue;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Objects;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.bytes.SyncMode;
import net.openhft.chronicle.queue.ExcerptAppender;
import net.openhft.chronicle.queue.RollCycles;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueue;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueueBuilder;
import net.openhft.chronicle.wire.DocumentContext;

/** A new Chronicle queue of one file. No other class touches Chronicle, so only writers load it. */
final class ChronicleAppender implements Closeable {
  private static final int BLOCK_BYTES = 1 << 20;

  // Readers do not use Chronicle's index, so it is as small and as sparse as can be.
  private static final int INDEX_COUNT = 16;
  private static final int INDEX_SPACING = 8192;

  /** Half of what the index can hold, which leaves room to finish a document in parts. */
  static final int MOST_DOCUMENTS = INDEX_COUNT * INDEX_COUNT * INDEX_SPACING / 2;

  private final SingleChronicleQueue queue;
  private final ExcerptAppender appender;

  /** Creates the file of the given cycle in an empty directory. */
  ChronicleAppender(Path directory, int cycle) throws IOException {
    long frozenTime = (long) cycle * RollCycles.FAST_DAILY.lengthInMillis();
    queue =
        SingleChronicleQueueBuilder.binary(directory)
            .rollCycle(RollCycles.FAST_DAILY)
            .timeProvider(() -> frozenTime)
            .blockSize(BLOCK_BYTES)
            .indexCount(INDEX_COUNT)
            .indexSpacing(INDEX_SPACING)
            .syncMode(SyncMode.NONE)
            .build();
    try {
      queue.closeStore(queue.storeForCycle(cycle, queue.epoch(), true, null));
      appender = queue.createAppender();
      // The caller's lock orders the threads that take turns here.
      appender.singleThreadedCheckDisabled(true);

    } catch (RuntimeException | InternalError e) {
      queue.close();
      throw new IOException("Chronicle Queue could not create a file: " + e, e);
    }
  }

  /** How long the file must be for Chronicle to map the given offset without growing it. */
  static long mappedLength(long offset) {
    return (offset / BLOCK_BYTES + 1) * BLOCK_BYTES + BLOCK_BYTES / 4;
  }

  /** Appends a document, and returns the offset of its end. */
  long append(ByteBuffer stored) throws IOException {
    // writeBytes would copy eight bytes at a time, which takes longer than all the rest.
    try (DocumentContext document = appender.writingDocument()) {
      Bytes<?> file = Objects.requireNonNull(document.wire()).bytes();
      file.write(stored.array(), stored.arrayOffset() + stored.position(), stored.remaining());
      return file.writePosition();
    } catch (RuntimeException | InternalError e) {
      // A fault in mapped memory surfaces as an InternalError.
      throw new IOException("Chronicle Queue could not append: " + e, e);
    }
  }

  @Override
  public void close() {
    queue.close();
  }
}
