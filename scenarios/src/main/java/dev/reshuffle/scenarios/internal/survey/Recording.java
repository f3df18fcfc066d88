package dev.reshuffle.scenarios.internal.survey;

import dev.reshuffle.core.event.BlockCounts;
import dev.reshuffle.core.event.BlocksRegistered;
import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.Envelope;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.EvidenceMissing;
import dev.reshuffle.core.event.HistoryStarted;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRepaired;
import dev.reshuffle.scenarios.internal.order.BadOrderException;
import dev.reshuffle.scenarios.internal.order.CausalGraph;
import dev.reshuffle.scenarios.internal.order.Restriction;
import dev.reshuffle.store.history.History;
import io.vavr.collection.Array;
import io.vavr.collection.List;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;

/** A history in memory, with just what exploring needs: events without sizes, times and order. */
public final class Recording {
  private static final long NO_TIME = Long.MIN_VALUE;
  private static final int MOST_EVENTS_WHOLE = 1000;
  private static final int MOST_RACING_EVENTS_WHOLE = 100;

  private final ArrayList<Event> events = new ArrayList<>();
  private final CausalGraph graph;
  private long[] times = new long[64];
  private int onChannels;
  private boolean real;

  /**
   * Reads a history once, through its {@link History#forEach}.
   *
   * @throws BadOrderException if its envelopes declare no valid order
   */
  public Recording(Consumer<ObjLongConsumer<Entry>> forEachEntry) {
    CausalGraph.Builder order = new CausalGraph.Builder();
    forEachEntry.accept(
        (entry, position) -> {
          order.add(entry.envelope());
          add(entry);
        });
    this.graph = order.build();
  }

  /** The recording of some entries. */
  public static Recording of(List<Entry> entries) {
    return new Recording(reader -> entries.forEachWithIndex(reader::accept));
  }

  private void add(Entry entry) {
    if (events.size() == times.length) {
      times = Arrays.copyOf(times, 2 * times.length);
    }
    times[events.size()] = entry.envelope().time().getOrElse(NO_TIME);
    onChannels += entry.envelope().channel().isDefined() ? 1 : 0;
    real |=
        entry.envelope().source().isDefined()
            || (entry.event() instanceof HistoryStarted start && start.application().isDefined());
    events.add(slim(entry.event()));
  }

  private static Event slim(Event event) {
    if (event instanceof OutputRegistered it) {
      return new OutputRegistered(it.shuffle(), it.mapIndex(), it.mapId(), it.executor());
    }
    return event instanceof BlocksRegistered it
        ? new BlocksRegistered(it.shuffle(), it.mapIndex(), it.mapId(), BlockCounts.of())
        : event;
  }

  /** The number of events. */
  public int size() {
    return events.size();
  }

  /** Whether any event has a channel. If none has, the recorded order is the only one. */
  public boolean hasChannels() {
    return onChannels > 0;
  }

  /** Whether it is small and does not come from a real run, whose unrelated events all race. */
  public boolean suitsWholeSearch() {
    return !real && size() <= MOST_EVENTS_WHOLE && onChannels <= MOST_RACING_EVENTS_WHOLE;
  }

  /** What the source could not show, so that no order can show it either. */
  public List<EvidenceMissing> unchecked() {
    return List.ofAll(
        events.stream()
            .filter(EvidenceMissing.class::isInstance)
            .map(EvidenceMissing.class::cast)
            .distinct());
  }

  /** The history as one part, without its repairs. */
  public Part whole() {
    return part(
        IntStream.range(0, size()).filter(it -> !(event(it) instanceof OutputRepaired)).toArray());
  }

  /** One part for each shape that the events of an output or a block take. */
  public List<Part> bySubject() {
    Shapes shapes = new Shapes(this);
    new Subjects(this).forEach(shapes::add);
    return shapes.parts();
  }

  /** The events at the given ascending positions, in the order that the whole imposes on them. */
  public Part part(int[] positions) {
    Restriction order = restrict(positions);
    return new Part(order.entries(this::entry), Array.ofAll(positions), 1, order.isExact());
  }

  Restriction restrict(int[] positions) {
    return new Restriction(graph, positions);
  }

  Event event(int position) {
    return events.get(position);
  }

  Entry entry(int position) {
    long time = times[position];
    return new Entry(
        event(position), time == NO_TIME ? Envelope.EMPTY : Envelope.EMPTY.withTime(time));
  }
}
