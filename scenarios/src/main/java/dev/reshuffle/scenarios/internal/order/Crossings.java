package dev.reshuffle.scenarios.internal.order;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.stream.IntStream;

/**
 * The edges between channels, by the channel that they leave. Mirrored, they run backwards over
 * negated positions, so that one search serves both directions.
 */
final class Crossings {
  private final Positions channels;
  private final int sign;
  private final long[][] byChannel;

  Crossings(Positions channels, int channelCount, Positions from, Positions to, boolean mirrored) {
    this.channels = channels;
    this.sign = mirrored ? -1 : 1;
    int[] left = new int[channelCount];
    for (int edge = 0; edge < from.size(); edge++) {
      left[channels.get(from.get(edge))]++;
    }
    byChannel = IntStream.of(left).mapToObj(long[]::new).toArray(long[][]::new);
    for (int edge = 0; edge < from.size(); edge++) {
      int channel = channels.get(from.get(edge));
      byChannel[channel][--left[channel]] = pack(sign * from.get(edge), sign * to.get(edge));
    }
    Arrays.stream(byChannel).forEach(Arrays::sort);
  }

  /** Whether any edge leaves the channel of {@code start} between it and {@code goal}. */
  boolean leaves(int start, int goal) {
    long[] edges = byChannel[channels.get(start)];
    int first = firstFrom(edges, sign * start);
    return first < edges.length && source(edges[first]) < sign * goal;
  }

  /** A search for all that one position leads to, up to a goal. It goes one edge at a time. */
  final class Sweep {
    private final int limit;
    private final java.util.Map<Integer, Integer> earliest = new java.util.HashMap<>();
    private final Deque<Stretch> pending = new ArrayDeque<>(4);

    Sweep(int start, int goal) {
      this.limit = sign * goal;
      reach(sign * start);
    }

    boolean isExhausted() {
      return pending.isEmpty();
    }

    boolean hasReached(int position) {
      return earliest.getOrDefault(channels.get(position), Integer.MAX_VALUE) <= sign * position;
    }

    /** Follows one more edge, and gives the position that it leads to. */
    int advance() {
      Stretch stretch = pending.remove();
      if (stretch.next() + 1 < stretch.end()) {
        pending.add(new Stretch(stretch.edges(), stretch.next() + 1, stretch.end()));
      }
      int target = (int) stretch.edges()[stretch.next()];
      reach(target);
      return sign * target;
    }

    private void reach(int position) {
      int channel = channels.get(sign * position);
      int known = earliest.getOrDefault(channel, limit + 1);
      if (position < known) {
        earliest.put(channel, position);
        long[] edges = byChannel[channel];
        Stretch fresh = new Stretch(edges, firstFrom(edges, position), firstFrom(edges, known));
        if (fresh.next() < fresh.end()) {
          pending.add(fresh);
        }
      }
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // A view of shared edges, and never compared.
  private record Stretch(long[] edges, int next, int end) {}

  private static int firstFrom(long[] edges, int position) {
    int low = 0;
    int high = edges.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (source(edges[middle]) < position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static long pack(int source, int target) {
    return ((long) source << Integer.SIZE) | Integer.toUnsignedLong(target);
  }

  private static int source(long edge) {
    return (int) (edge >> Integer.SIZE);
  }
}
