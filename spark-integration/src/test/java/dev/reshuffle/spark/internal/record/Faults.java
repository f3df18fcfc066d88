package dev.reshuffle.spark.internal.record;

import dev.reshuffle.core.event.Event;
import dev.reshuffle.store.source.SourceFile;
import dev.reshuffle.store.source.SourceListener;
import dev.reshuffle.store.source.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The histories that Spark 4.3 still gets wrong. */
final class Faults {
  private Faults() {}

  static List<Event> read(String name) {
    SourceFile file = SourceFile.of(Path.of("../testdata/faults", name + ".jsonl"));
    try (Sources sources = Sources.open(List.of(file), SourceListener.SILENT)) {
      List<Event> events = new ArrayList<>();
      sources.loadOnly().forEach((entry, position) -> events.add(entry.event()));
      return events;
    }
  }
}
