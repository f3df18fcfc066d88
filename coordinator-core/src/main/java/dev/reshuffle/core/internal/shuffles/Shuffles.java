package dev.reshuffle.core.internal.shuffles;

import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.event.ShuffleRemoved;
import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.internal.collect.Holdings;
import dev.reshuffle.core.internal.collect.IdSet;
import dev.reshuffle.core.internal.collect.LongMap;
import dev.reshuffle.core.internal.executors.Address;
import dev.reshuffle.core.internal.step.Change;
import dev.reshuffle.core.outcome.Reason;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.core.rules.Switch;
import io.vavr.collection.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All shuffles, the ids of the removed ones, and the epoch. */
public final class Shuffles {
  /** No shuffles. */
  public static final Shuffles NONE =
      new Shuffles(LongMap.empty(), IdSet.EMPTY, 0, Holdings.NONE, Holdings.NONE);

  final LongMap<Shuffle> byId;
  final IdSet removed;
  final long epoch;
  // By executor and shuffle: the map indexes of its outputs, and the mapIds of its waiting copies.
  final Holdings held;
  final Holdings awaited;

  Shuffles(LongMap<Shuffle> byId, IdSet removed, long epoch, Holdings held, Holdings awaited) {
    this.byId = byId;
    this.removed = removed;
    this.epoch = epoch;
    this.held = held;
    this.awaited = awaited;
  }

  /** Counts the events that may have taken a location away. */
  public long epoch() {
    return epoch;
  }

  /** Whether the shuffle is registered now. */
  public boolean contains(int shuffle) {
    return byId.contains(shuffle);
  }

  /** Applies a shuffle's registration. */
  public Change<Shuffles> register(Edit edit, ShuffleRegistered event) {
    if (contains(event.shuffle())) {
      return Change.of(this, Reason.DUPLICATE_SHUFFLE);
    }
    LongMap<Shuffle> more = byId.put(edit, event.shuffle(), Shuffle.empty(event));
    return Change.of(
        new Shuffles(more, removed.remove(edit, event.shuffle()), epoch, held, awaited),
        Reason.ACCEPTED);
  }

  /** Applies a shuffle's removal, which frees its buffered relocations too. */
  public Change<Shuffles> remove(Edit edit, ShuffleRemoved event) {
    int id = event.shuffle();
    if (!contains(id)) {
      return Change.of(this, whyUntracked(id));
    }
    Shuffles rest =
        new Shuffles(
            byId.remove(edit, id),
            removed.add(edit, id),
            epoch,
            held.withoutGroup(edit, id),
            awaited.withoutGroup(edit, id));
    return Change.of(rest, Reason.ACCEPTED);
  }

  /** Why an event that needs the shuffle, which is not registered, has no effect. */
  public Reason whyAbsent(Rules rules, int shuffle) {
    return rules.has(Switch.IGNORE_LATE_REPORTS) && removed.contains(shuffle)
        ? Reason.SHUFFLE_REMOVED
        : Reason.UNKNOWN_SHUFFLE;
  }

  /** The same, for an event that Spark ignores without throwing. */
  Reason whyUntracked(int shuffle) {
    return removed.contains(shuffle) ? Reason.SHUFFLE_REMOVED : Reason.SHUFFLE_NOT_TRACKED;
  }

  Shuffles with(Edit edit, Shuffle shuffle) {
    return new Shuffles(byId.put(edit, shuffle.id(), shuffle), removed, epoch, held, awaited);
  }

  /** Notes that the executors of these copies hold the output at a map index. */
  Shuffles holding(Edit edit, List<Address> copies, int shuffle, int mapIndex) {
    return new Shuffles(byId, removed, epoch, add(edit, held, copies, shuffle, mapIndex), awaited);
  }

  /** Notes that the executors of these copies hold an attempt that waits. */
  Shuffles awaiting(Edit edit, List<Address> copies, int shuffle, long mapId) {
    return new Shuffles(byId, removed, epoch, held, add(edit, awaited, copies, shuffle, mapId));
  }

  Shuffles withoutHoldingsOf(Edit edit, String executor) {
    return new Shuffles(
        byId,
        removed,
        epoch,
        held.withoutExecutor(edit, executor),
        awaited.withoutExecutor(edit, executor));
  }

  Shuffles inNextEpoch() {
    return new Shuffles(byId, removed, epoch + 1, held, awaited);
  }

  private static Holdings add(
      Edit edit, Holdings to, List<Address> copies, int shuffle, long item) {
    Holdings more = to;
    for (List<Address> rest = copies; !rest.isEmpty(); rest = rest.tail()) {
      more = more.add(edit, rest.head().executor(), shuffle, item);
    }
    return more;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shuffles that
        && epoch == that.epoch
        && byId.equals(that.byId)
        && removed.equals(that.removed);
  }

  @Override
  public int hashCode() {
    return Objects.hash(byId, removed, epoch);
  }
}
