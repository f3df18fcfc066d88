package dev.reshuffle.store;

import dev.reshuffle.core.event.Event;
import dev.reshuffle.store.internal.journal.Tuning;
import dev.reshuffle.store.internal.queue.Disk;
import io.vavr.collection.List;
import io.vavr.control.Either;
import java.nio.file.Path;

/** Opens and fills coordinators where a test expects no failure. */
final class Coordinators {
  private Coordinators() {}

  static <T> T succeed(Either<Failure, T> result) {
    return result.getOrElseThrow(Failure::toException);
  }

  static Coordinator open(Path log) {
    return open(log, Options.DEFAULT);
  }

  static Coordinator open(Path log, Options options) {
    return succeed(Coordinator.open(log, options));
  }

  static Options small(long segmentBytes, long checkpointEvents) {
    return Options.DEFAULT.withTuning(new Tuning(segmentBytes, checkpointEvents, Disk.REAL));
  }

  /** One writer's whole life, with the events in batches of the given size. */
  static void write(Path log, Options options, List<Event> events, int batch) {
    try (Coordinator coordinator = open(log, options)) {
      events.grouped(batch).forEach(group -> succeed(coordinator.submitAll(group)));
    }
  }
}
