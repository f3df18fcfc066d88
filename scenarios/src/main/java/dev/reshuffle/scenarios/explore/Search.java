package dev.reshuffle.scenarios.explore;

import dev.reshuffle.core.check.Finding;
import dev.reshuffle.scenarios.internal.order.CausalOrder;
import dev.reshuffle.scenarios.internal.order.Frontier;
import dev.reshuffle.scenarios.internal.trial.Trial;
import dev.reshuffle.scenarios.tracker.Tracker;
import io.vavr.collection.List;
import io.vavr.control.Option;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Counts all orders, breadth first. A layer holds the distinct states after so many events, each
 * with a tally of the orders that lead to it, so the first finding of a kind is also the earliest.
 */
final class Search {
  private final CausalOrder order;
  private final Supplier<? extends Tracker> trackers;
  private final Evidence evidence;
  private long states;

  Search(CausalOrder order, Supplier<? extends Tracker> trackers, Evidence evidence) {
    this.order = order;
    this.trackers = trackers;
    this.evidence = evidence;
  }

  /** What decides the future of an order. */
  private record Place(Frontier frontier, Trial trial) {}

  /** The orders that lead to a place, and one of them, latest first: a clean one, if any is. */
  private record Node(Place place, Tally tally, List<Integer> path) {
    Node merge(Node other) {
      Node kept = tally.hasClean() || !other.tally.hasClean() ? this : other;
      return new Node(place, tally.plus(other.tally), kept.path);
    }
  }

  long states() {
    return states;
  }

  /** The tally of all orders, or none if they have more states than the bound. */
  Option<Tally> run(int maxStates) {
    Deque<Node> layer = new ArrayDeque<>();
    layer.add(
        new Node(
            new Place(new Frontier(order), new Trial(trackers.get())), Tally.ONE, List.empty()));
    for (int depth = 0; depth < order.size(); depth++) {
      int[] ready = layer.element().place().frontier().ready();
      if (layer.size() == 1 && ready.length == 1) {
        // Nothing races here, so there is nothing to merge and no state to hash.
        layer.add(step(layer.remove(), ready[0], false));
      } else if (!advance(layer, maxStates)) {
        return Option.none();
      }
    }
    Tally all = Tally.NONE;
    for (Node end : layer) {
      all = all.plus(evidence.finish(end.place().trial(), end.tally(), end.path()));
    }
    return Option.some(all);
  }

  private boolean advance(Deque<Node> layer, int maxStates) {
    Map<Place, Node> next = new LinkedHashMap<>();
    while (!layer.isEmpty()) {
      Node node = layer.remove();
      int[] ready = node.place().frontier().ready();
      for (int choice = 0; choice < ready.length; choice++) {
        Node child = step(node, ready[choice], choice < ready.length - 1);
        next.merge(child.place(), child, Node::merge);
        if (states + next.size() > maxStates) {
          states += next.size();
          return false;
        }
      }
    }
    states += next.size();
    layer.addAll(next.values());
    return true;
  }

  /** The node after one more event. Unless it must be kept, the given node is used up. */
  private Node step(Node node, int event, boolean keep) {
    Place place = node.place();
    if (keep) {
      place = new Place(place.frontier().copy(), place.trial().fork(() -> rebuild(node.path())));
    }
    place.frontier().take(event, unused -> {});
    List<Finding> findings = place.trial().apply(order.entry(event).event());
    List<Integer> path = node.path().prepend(event);
    evidence.found(findings, path);
    return new Node(place, node.tally().after(findings), path);
  }

  private Tracker rebuild(List<Integer> path) {
    Tracker tracker = trackers.get();
    path.reverse().forEach(event -> tracker.apply(order.entry(event).event()));
    return tracker;
  }
}
