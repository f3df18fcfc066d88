package dev.reshuffle.store.history;

import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.rules.Rules;
import io.vavr.control.Option;
import java.util.function.ObjLongConsumer;

/** The events of one application, in order. It can be read any number of times. */
public interface History {

  /** The rules that it ran under: those of its {@code history-started}, else strict. */
  Rules rules();

  /** The application that it belongs to, if it says. */
  Option<String> application();

  /**
   * Hands each entry, with its position from 0, to the reader. A {@code history-started} is an
   * entry like any other.
   *
   * @throws HistoryException if the history turns out to be unreadable or damaged
   */
  void forEach(ObjLongConsumer<Entry> reader);
}
