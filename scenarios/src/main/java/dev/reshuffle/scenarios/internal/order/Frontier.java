package dev.reshuffle.scenarios.internal.order;

import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How far one order has come: the events that have arrived, and those that may arrive next. */
public final class Frontier {
  private final CausalOrder order;
  private final BitSet done;
  private final BitSet ready;

  /** Starts before any event. */
  public Frontier(CausalOrder order) {
    this(order, new BitSet(), new BitSet());
    IntStream.range(0, order.size())
        .filter(event -> order.isReady(event, done))
        .forEach(ready::set);
  }

  private Frontier(CausalOrder order, BitSet done, BitSet ready) {
    this.order = order;
    this.done = done;
    this.ready = ready;
  }

  /** The events that may arrive next, ascending. */
  public int[] ready() {
    return ready.stream().toArray();
  }

  /** Lets one of the ready events arrive, and names those that it makes ready. */
  public void take(int event, IntConsumer released) {
    ready.clear(event);
    done.set(event);
    for (int effect : order.effects(event)) {
      if (order.isReady(effect, done)) {
        ready.set(effect);
        released.accept(effect);
      }
    }
  }

  /** An independent copy. */
  public Frontier copy() {
    return new Frontier(order, (BitSet) done.clone(), (BitSet) ready.clone());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Frontier that && done.equals(that.done);
  }

  @Override
  public int hashCode() {
    return done.hashCode();
  }
}
