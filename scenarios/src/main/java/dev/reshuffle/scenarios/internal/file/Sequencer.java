package dev.reshuffle.scenarios.internal.file;

import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.Envelope;
import dev.reshuffle.scenarios.internal.file.ScenarioReader.Line;
import dev.reshuffle.scenarios.internal.order.CausalOrder;
import dev.reshuffle.store.history.BadInputException;
import io.vavr.collection.Array;
import io.vavr.collection.List;
import io.vavr.control.Option;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds one allowed order of a scenario, whose {@code after} may name an event further down. */
final class Sequencer {
  private static final int LINES_SHOWN = 12;

  private final Yaml yaml;
  private final Array<Line> lines;
  private final Map<String, Integer> byId = new HashMap<>();
  private final CausalOrder byChannel;
  private final LinkedHashSet<Integer> placed = new LinkedHashSet<>();

  Sequencer(Yaml yaml, List<Line> listed) {
    this.yaml = yaml;
    this.lines = listed.toArray();
    for (int event = 0; event < lines.size(); event++) {
      Option<String> id = envelope(event).id();
      Integer twin = id.isEmpty() ? null : byId.put(id.get(), event);
      if (twin != null) {
        throw yaml.problem(
            number(event), "the id '" + id.get() + "' is already used on line " + number(twin));
      }
    }
    this.byChannel =
        CausalOrder.of(
            lines.map(
                line ->
                    new Entry(
                        line.entry().event(), line.entry().envelope().withAfter(List.empty()))));
  }

  /** An event that waits for its causes to be placed. */
  private record Waiting(int event, PrimitiveIterator.OfInt causes) {}

  /** The events as listed, except that each is preceded by the causes that it still lacks. */
  List<Entry> inAllowedOrder() {
    IntStream.range(0, lines.size()).forEach(this::place);
    return List.ofAll(placed).map(event -> lines.get(event).entry());
  }

  private void place(int first) {
    Deque<Waiting> waiting = new ArrayDeque<>();
    Set<Integer> begun = new HashSet<>();
    waiting.push(new Waiting(first, causes(first).iterator()));
    begun.add(first);
    while (!waiting.isEmpty()) {
      if (!waiting.element().causes().hasNext()) {
        placed.add(waiting.pop().event());
        continue;
      }
      int cause = waiting.element().causes().nextInt();
      if (!placed.contains(cause)) {
        if (!begun.add(cause)) {
          throw cycle(cause, List.ofAll(waiting).map(Waiting::event));
        }
        waiting.push(new Waiting(cause, causes(cause).iterator()));
      }
    }
  }

  private IntStream causes(int event) {
    return IntStream.concat(
        byChannel.causes(event),
        envelope(event).after().toJavaStream().mapToInt(id -> named(id, event)));
  }

  private int named(String id, int by) {
    Integer event = byId.get(id);
    if (event == null) {
      throw yaml.problem(number(by), "'after' names the unknown id '" + id + "'");
    }
    return event;
  }

  private BadInputException cycle(int start, List<Integer> latestFirst) {
    List<Integer> loop =
        latestFirst.takeWhile(event -> event != start).reverse().prepend(start).append(start);
    String path =
        loop.take(LINES_SHOWN)
            .map(this::describe)
            .mkString("", " comes after ", loop.size() > LINES_SHOWN ? " ..." : "");
    return yaml.problem(number(start), "the order has a cycle: " + path);
  }

  private String describe(int event) {
    return "line "
        + number(event)
        + envelope(event).id().map(id -> " ('" + id + "')").getOrElse("");
  }

  private Envelope envelope(int event) {
    return lines.get(event).entry().envelope();
  }

  private int number(int event) {
    return lines.get(event).number();
  }
}
