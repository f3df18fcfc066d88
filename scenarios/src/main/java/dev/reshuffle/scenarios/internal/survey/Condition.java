package dev.reshuffle.scenarios.internal.survey;

import dev.reshuffle.core.event.Entry;
import dev.reshuffle.scenarios.explore.Counterexample;
import dev.reshuffle.scenarios.internal.order.CausalOrder;
import io.vavr.collection.Array;
import io.vavr.collection.Iterator;
import io.vavr.collection.List;
import io.vavr.collection.Seq;
import io.vavr.control.Option;
import java.util.stream.IntStream;

/**
 * What would have had to differ from the recorded order for a failing one to occur. Events are
 * given by their index in the explored history.
 *
 * @param overtaken the event that would have had to come later
 * @param earlier the events that would have had to come before it, each a cause of the last
 */
public record Condition(int overtaken, List<Integer> earlier) {
  /** The condition of a failing order; none if it has its events as they were recorded. */
  static Option<Condition> of(Seq<Entry> history, Counterexample example) {
    Array<Integer> order = example.order().toArray();
    int last = (int) Math.min(example.finding().at(), order.size() - 2);
    return example
        .swap()
        .iterator()
        .concat(Iterator.rangeClosedBy(last, 0, -1))
        .find(position -> order.get(position) > order.get(position + 1))
        .map(position -> overtaking(history, order.get(position), order.get(position + 1)));
  }

  private static Condition overtaking(Seq<Entry> history, int early, int overtaken) {
    IntStream causes = CausalOrder.of(history).pastOf(early).stream();
    return new Condition(overtaken, List.ofAll(causes.filter(cause -> cause > overtaken).boxed()));
  }
}
