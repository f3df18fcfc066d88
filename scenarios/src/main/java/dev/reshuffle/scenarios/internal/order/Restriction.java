package dev.reshuffle.scenarios.internal.order;

import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.Envelope;
import io.vavr.collection.Array;
import io.vavr.collection.List;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.function.IntFunction;

/** The order that a whole history imposes on some of its events, through all the others too. */
public final class Restriction {
  private static final long MOST_COMPARISONS = 2_000_000;

  private final CausalGraph graph;
  private final int[] positions;
  private final int[] lanes;
  private final Positions edges = new Positions();
  private final ArrayList<Lane> open = new ArrayList<>();
  private boolean exact = true;

  /** Restricts the graph to the events at the given ascending positions. */
  public Restriction(CausalGraph graph, int[] positions) {
    this.graph = graph;
    this.positions = positions;
    this.lanes = new int[positions.length];

    long comparisons = 0;
    for (int event = 0; event < positions.length; event++) {
      comparisons += open.size();
      exact &= comparisons <= MOST_COMPARISONS;
      if (isBarrier(event)) {
        lanes[event] = -1;
        open.clear();
      } else {
        place(event);
      }
    }
  }

  /**
   * The events of one channel since the last barrier, and how many of each other lane it awaits.
   */
  private static final class Lane {
    final int channel;
    final Positions events = new Positions();
    int[] awaited = {};

    Lane(int channel) {
      this.channel = channel;
    }
  }

  /** False if there were too many channels to compare, so that later events keep their places. */
  public boolean isExact() {
    return exact;
  }

  /** Adds numbers that are equal for two restrictions only if they allow the same orders. */
  public void describe(Positions into) {
    into.add(lanes.length);
    for (int lane : lanes) {
      into.add(lane);
    }
    into.add(edges.size());
    into.addAll(edges);
  }

  /** The events as a history of their own, from a function that gives the entry at a position. */
  public Array<Entry> entries(IntFunction<Entry> at) {
    Envelope[] envelopes = new Envelope[positions.length];
    for (int event = 0; event < envelopes.length; event++) {
      Option<String> channel = lanes[event] < 0 ? Option.none() : graph.channel(positions[event]);
      envelopes[event] =
          new Envelope(
              at.apply(positions[event]).envelope().time(),
              Option.none(),
              channel,
              Option.none(),
              List.empty());
    }
    for (int edge = 0; edge < edges.size(); edge += 2) {
      int cause = edges.get(edge);
      int effect = edges.get(edge + 1);
      String id = "e" + positions[cause];
      envelopes[cause] = envelopes[cause].withId(id);
      envelopes[effect] = envelopes[effect].withAfter(envelopes[effect].after().prepend(id));
    }
    return Array.tabulate(
        positions.length, event -> new Entry(at.apply(positions[event]).event(), envelopes[event]));
  }

  private boolean isBarrier(int event) {
    return !exact || graph.isBarrier(positions[event]);
  }

  private void place(int event) {
    int channel = graph.channelNumber(positions[event]);
    int own = 0;
    while (own < open.size() && open.get(own).channel != channel) {
      own++;
    }
    if (own == open.size()) {
      open.add(new Lane(channel));
    }
    Lane lane = open.get(own);
    if (lane.awaited.length < open.size()) {
      lane.awaited = Arrays.copyOf(lane.awaited, open.size());
    }
    for (int other = 0; other < open.size(); other++) {
      Positions candidates = open.get(other).events;
      int awaited = other == own ? 0 : countPreceding(candidates, lane.awaited[other], event);
      if (awaited > lane.awaited[other]) {
        lane.awaited[other] = awaited;
        edges.add(candidates.get(awaited - 1));
        edges.add(event);
      }
    }
    lanes[event] = own;
    lane.events.add(event);
  }

  /** Those that precede an event are a prefix of their channel, so it can be bisected. */
  private int countPreceding(Positions candidates, int atLeast, int event) {
    int low = atLeast;
    int high = candidates.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (graph.precedes(positions[candidates.get(middle)], positions[event])) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
