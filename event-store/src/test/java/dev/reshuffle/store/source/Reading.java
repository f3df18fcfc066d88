package dev.reshuffle.store.source;

import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.EvidenceMissing;
import dev.reshuffle.store.history.History;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** All that reading one application gave. */
final class Reading implements SourceListener {
  final List<Entry> entries = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();
  final List<String> notes = new ArrayList<>();

  static Reading of(Path... paths) {
    return of(InputStream.nullInputStream(), paths);
  }

  static Reading of(InputStream standardInput, Path... paths) {
    Reading reading = new Reading();
    try (Sources sources = Sources.open(List.of(paths), standardInput, reading)) {
      return reading.read(sources.loadOnly());
    }
  }

  static Reading of(SourceFile... files) {
    Reading reading = new Reading();
    try (Sources sources = Sources.open(List.of(files), reading)) {
      return reading.read(sources.loadOnly());
    }
  }

  Reading read(History history) {
    history.forEach((entry, position) -> entries.add(entry));
    return this;
  }

  List<Event> events() {
    return entries.stream().map(Entry::event).toList();
  }

  <E extends Event> List<E> events(Class<E> type) {
    return events().stream().filter(type::isInstance).map(type::cast).toList();
  }

  List<String> unchecked() {
    return events(EvidenceMissing.class).stream().map(EvidenceMissing::subject).toList();
  }

  @Override
  public void warning(String message) {
    warnings.add(message);
  }

  @Override
  public void note(String message) {
    notes.add(message);
  }
}
