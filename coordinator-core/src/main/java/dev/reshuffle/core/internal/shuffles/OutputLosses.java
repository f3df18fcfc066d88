package dev.reshuffle.core.internal.shuffles;

import dev.reshuffle.core.event.HostRemoved;
import dev.reshuffle.core.event.OutputUnregistered;
import dev.reshuffle.core.event.ShuffleCleared;
import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.internal.collect.Holdings;
import dev.reshuffle.core.internal.collect.LongMap;
import dev.reshuffle.core.internal.executors.Address;
import dev.reshuffle.core.internal.executors.Executors;
import dev.reshuffle.core.internal.step.Change;
import dev.reshuffle.core.outcome.Effect;
import dev.reshuffle.core.outcome.Outcome;
import dev.reshuffle.core.outcome.Reason;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.core.rules.Switch;
import io.vavr.collection.List;
import java.util.Objects;
import java.util.function.Predicate;

/** The part of the reducer for events that void copies of outputs. It serves one event. */
public final class OutputLosses {
  private final Rules rules;
  private final Edit edit;
  private final Executors executors;
  private Shuffles shuffles;
  private List<Effect> rerunsReversed = List.empty();

  /** Starts from the executors and shuffles before the event. */
  public OutputLosses(Rules rules, Edit edit, Executors executors, Shuffles shuffles) {
    this.rules = rules;
    this.edit = edit;
    this.executors = executors;
    this.shuffles = shuffles;
  }

  /** Voids the copies on an executor, at a cost that follows what it held. */
  public Change<Shuffles> removeExecutor(String executor) {
    voidHoldings(executor, copy -> copy.executor().equals(executor));
    shuffles = shuffles.withoutHoldingsOf(edit, executor);
    return inNextEpoch(Reason.ACCEPTED);
  }

  /** Voids the copies on a host. */
  public Change<Shuffles> removeHost(HostRemoved event) {
    for (String executor : executors.everOn(event.host()).toSortedSet()) {
      voidHoldings(
          executor, copy -> copy.executor().equals(executor) && copy.host().equals(event.host()));
    }
    return inNextEpoch(Reason.ACCEPTED);
  }

  /** Voids the copy that could not be fetched. */
  public Change<Shuffles> unregister(OutputUnregistered event) {
    Shuffle shuffle = shuffles.byId.get(event.shuffle());
    if (shuffle == null) {
      return Change.of(shuffles, shuffles.whyAbsent(rules, event.shuffle()));
    }
    if (!shuffle.hasMap(event.mapIndex())) {
      return Change.of(shuffles, Reason.MAP_INDEX_OUT_OF_RANGE);
    }
    // Spark compares whole addresses, so it misses a copy from before the executor changed hosts.
    Predicate<Address> failed =
        rules.has(Switch.REMEMBER_COPIES)
            ? copy -> copy.executor().equals(event.executor())
            : executors.get(event.executor()).address()::equals;
    Output output = shuffle.outputAt(event.mapIndex());
    if (output == null || !output.copies().exists(failed)) {
      return inNextEpoch(Reason.NOT_HELD_THERE);
    }
    shuffles = shuffles.with(edit, voidOutput(shuffle, event.mapIndex(), failed));
    return inNextEpoch(Reason.ACCEPTED);
  }

  /** Voids every output of a shuffle. */
  public Change<Shuffles> clear(ShuffleCleared event) {
    Shuffle shuffle = shuffles.byId.get(event.shuffle());
    if (shuffle == null) {
      return Change.of(shuffles, shuffles.whyAbsent(rules, event.shuffle()));
    }
    Shuffle cleared =
        rules.has(Switch.VOID_CLEARED_ATTEMPTS) ? voidAttempts(shuffle, event) : loseAll(shuffle);
    shuffles = shuffles.with(edit, cleared);
    return inNextEpoch(Reason.ACCEPTED);
  }

  private Shuffle voidAttempts(Shuffle shuffle, ShuffleCleared event) {
    Cleared cleared = shuffle.cleared().from(event.firstMapId().getOrElse(Long.MIN_VALUE));
    for (Output output : shuffle.outputs().byIndex().values()) {
      cleared = cleared.add(edit, output.mapId());
    }
    for (long mapId : shuffle.waiting().keys()) {
      cleared = shuffle.waitingFor(mapId).superseded() ? cleared.add(edit, mapId) : cleared;
    }
    return new Shuffle(shuffle.declared(), OutputTable.EMPTY, LongMap.empty(), cleared);
  }

  // Spark parks them like any lost output, so a late relocation revives one.
  private Shuffle loseAll(Shuffle shuffle) {
    return shuffle
        .outputs()
        .byIndex()
        .values()
        .toList()
        .foldLeft(shuffle, (rest, output) -> rest.withOutput(edit, output.at(List.empty())));
  }

  private void voidHoldings(String executor, Predicate<Address> gone) {
    for (Holdings.Group group : shuffles.held.of(executor)) {
      Shuffle shuffle = Objects.requireNonNull(shuffles.byId.get(group.id()));
      for (long mapIndex : group.items()) {
        shuffle = voidOutput(shuffle, (int) mapIndex, gone);
      }
      shuffles = shuffles.with(edit, shuffle);
    }
    if (rules.has(Switch.TRACK_DEAD_EXECUTORS)) {
      shuffles.awaited.of(executor).forEach(group -> voidWaiting(group.id(), group.items(), gone));
    }
  }

  private Shuffle voidOutput(Shuffle shuffle, int mapIndex, Predicate<Address> gone) {
    Output output = shuffle.outputAt(mapIndex);
    if (output == null || !output.copies().exists(gone)) {
      return shuffle;
    }
    Output rest = output.at(output.copies().filter(gone.negate()));
    if (rest.isLost()) {
      rerunsReversed =
          rerunsReversed.prepend(new Effect.RerunMap(shuffle.id(), mapIndex, output.mapId()));
    }
    return shuffle.withOutput(edit, rest);
  }

  private void voidWaiting(int id, long[] mapIds, Predicate<Address> gone) {
    Shuffle shuffle = Objects.requireNonNull(shuffles.byId.get(id));
    for (long mapId : mapIds) {
      Waiting waiting = shuffle.waitingFor(mapId);
      shuffle =
          shuffle.withWaiting(edit, mapId, waiting.at(waiting.copies().filter(gone.negate())));
    }
    shuffles = shuffles.with(edit, shuffle);
  }

  private Change<Shuffles> inNextEpoch(Reason reason) {
    return new Change<>(shuffles.inNextEpoch(), new Outcome(reason, rerunsReversed.reverse()));
  }
}
