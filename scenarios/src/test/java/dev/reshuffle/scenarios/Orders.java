package dev.reshuffle.scenarios;

import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.Envelope;
import dev.reshuffle.core.event.Event;
import io.vavr.collection.List;
import java.util.Random;

/** Causal orders for tests, and the slow, obvious reading of their envelopes. */
public final class Orders {
  private Orders() {}

  /** The events with random channels and edges, and now and then none. */
  public static List<Entry> scrambled(List<Event> events, Random random) {
    int channels = 1 + random.nextInt(6);
    return events.zipWithIndex(
        (event, position) -> {
          Envelope envelope =
              Envelope.EMPTY
                  .withId("e" + position)
                  .withAfter(
                      List.range(0, position)
                          .filter(unused -> random.nextInt(2 * position) == 0)
                          .map(it -> "e" + it));
          return new Entry(
              event,
              random.nextInt(15) == 0
                  ? envelope
                  : envelope.withChannel("c" + random.nextInt(channels)));
        });
  }

  /** Whether the envelopes of two events, the first listed earlier, order them directly. */
  public static boolean ordered(Entry first, Entry second) {
    Envelope one = first.envelope();
    Envelope other = second.envelope();
    return one.channel().isEmpty()
        || other.channel().isEmpty()
        || one.channel().equals(other.channel())
        || one.id().exists(other.after()::contains);
  }

  /** Every allowed order, one by one. */
  public static List<List<Entry>> enumerate(List<Entry> history) {
    if (history.isEmpty()) {
      return List.of(List.<Entry>empty());
    }
    return List.range(0, history.size())
        .filter(next -> !history.take(next).exists(earlier -> ordered(earlier, history.get(next))))
        .flatMap(
            next -> enumerate(history.removeAt(next)).map(rest -> rest.prepend(history.get(next))));
  }

  /** The start of a history, up to so many events that have a channel. */
  public static List<Entry> cut(List<Entry> history, int racing) {
    return history.take(history.prefixLength(it -> it.envelope().channel().isEmpty()) + racing);
  }
}
