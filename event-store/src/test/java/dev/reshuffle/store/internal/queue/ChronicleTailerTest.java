package dev.reshuffle.store.internal.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.event.Event;
import dev.reshuffle.store.Coordinator;
import dev.reshuffle.store.testing.Histories;
import io.vavr.collection.List;
import java.io.IOException;
import java.nio.file.Path;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.queue.ChronicleQueue;
import net.openhft.chronicle.queue.ExcerptTailer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The log is a Chronicle queue: Chronicle's own tailer and our reader see the same documents. */
class ChronicleTailerTest {
  @TempDir Path log;

  @Test
  void chroniclesTailerReadsEveryDocumentOfEverySegment() throws IOException {
    for (List<Event> part : Histories.busy(20_000).splitAt(100).apply(List::of)) {
      try (Coordinator coordinator = Coordinator.open(log).get()) {
        part.forEach(coordinator::submit);
      }
    }

    int documents = 0;
    try (ChronicleQueue queue = ChronicleQueue.singleBuilder(log).readOnly(true).build();
        ExcerptTailer tailer = queue.createTailer();
        DocumentReader ours = new DocumentReader(log, Cursor.START)) {
      Bytes<?> theirs = Bytes.allocateElasticOnHeap();
      for (Document next = ours.next(); next != null; next = ours.next(), documents++) {
        byte[] body = new byte[next.body().remaining()];
        next.body().get(body);
        assertThat(tailer.readBytes(theirs.clear())).isTrue();
        assertThat(theirs.toByteArray()).endsWith(body);
      }
      assertThat(tailer.readBytes(theirs.clear())).isFalse();
    }
    assertThat(documents).isGreaterThan(20_000);
  }
}
