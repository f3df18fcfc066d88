package dev.reshuffle.core.internal.shuffles;

import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRelocated;
import dev.reshuffle.core.event.OutputRepaired;
import dev.reshuffle.core.event.Sizes;
import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.internal.executors.Address;
import dev.reshuffle.core.internal.executors.Executor;
import dev.reshuffle.core.internal.executors.Executors;
import dev.reshuffle.core.internal.step.Change;
import dev.reshuffle.core.outcome.Reason;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.core.rules.Switch;
import io.vavr.collection.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of the reducer for reports that an output is somewhere.
 *
 * @param rules the rules to apply
 * @param edit the edit to update under
 * @param executors the executors before the event
 * @param shuffles the shuffles before the event
 */
public record OutputReports(Rules rules, Edit edit, Executors executors, Shuffles shuffles) {

  /** A finished task's attempt takes its map index, wherever its copies are by now. */
  public Change<Shuffles> register(OutputRegistered event) {
    Shuffle shuffle = shuffles.byId.get(event.shuffle());
    if (shuffle == null) {
      return unchanged(shuffles.whyAbsent(rules, event.shuffle()));
    }
    if (!shuffle.hasMap(event.mapIndex())) {
      return unchanged(Reason.MAP_INDEX_OUT_OF_RANGE);
    }
    if (shuffle.cleared().isStraggler(event.mapId())) {
      return unchanged(Reason.CLEARED_ATTEMPT);
    }
    Output previous = shuffle.outputAt(event.mapIndex());
    List<Address> copies = merge(copyOn(event.executor()), copiesOf(previous, event.mapId()));
    Waiting waiting = shuffle.waitingFor(event.mapId());
    // A relocation that overtook the registration happened after the task, so it is the newer.
    boolean overtaken = !waiting.superseded() && !waiting.copies().isEmpty();
    copies = overtaken ? merge(waiting.copies(), copies) : merge(copies, waiting.copies());

    Output output = new Output(event.mapIndex(), event.mapId(), event.sizes().getOrNull(), copies);
    Reason usual = output.isLost() ? Reason.REGISTERED_WITHOUT_COPY : Reason.ACCEPTED;
    return Change.of(install(shuffle, previous, output), overtaken ? Reason.REDIRECTED : usual);
  }

  /** A peer's copy moves the output, recovers it, or waits for it. */
  public Change<Shuffles> relocate(OutputRelocated event) {
    Shuffle shuffle = shuffles.byId.get(event.shuffle());
    if (shuffle == null) {
      return unchanged(shuffles.whyUntracked(event.shuffle()));
    }
    if (shuffle.cleared().voids(event.mapId())) {
      return unchanged(Reason.CLEARED_ATTEMPT);
    }
    List<Address> peer = copyOn(event.executor());
    if (peer.isEmpty()) {
      return unchanged(Reason.DEAD_EXECUTOR);
    }
    Output output = shuffle.outputs().byMapId().get(event.mapId());
    if (output != null) {
      return move(shuffle, output, peer);
    }
    // The peer's report can overtake the task's, and it may name the only copy that survives.
    return rules.has(Switch.BUFFER_RACING_MIGRATIONS)
        ? buffer(shuffle, event.mapId(), peer)
        : unchanged(Reason.UNTRACKED_OUTPUT);
  }

  /** A repair makes the attempt live on its executor, unless these rules know that to be wrong. */
  public Change<Shuffles> repair(OutputRepaired event) {
    Shuffle shuffle = shuffles.byId.get(event.shuffle());
    if (shuffle == null) {
      return unchanged(shuffles.whyAbsent(rules, event.shuffle()));
    }
    if (!shuffle.hasMap(event.mapIndex())) {
      return unchanged(Reason.MAP_INDEX_OUT_OF_RANGE);
    }
    if (shuffle.cleared().voids(event.mapId())) {
      return unchanged(Reason.CLEARED_ATTEMPT);
    }
    List<Address> target = copyOn(event.executor());
    if (target.isEmpty()) {
      return unchanged(Reason.DEAD_EXECUTOR);
    }
    Output previous = shuffle.outputAt(event.mapIndex());
    boolean superseded = previous != null && previous.mapId() != event.mapId();
    if (superseded && rules.has(Switch.REMEMBER_COPIES)) {
      return unchanged(Reason.SUPERSEDED_ATTEMPT);
    }
    Sizes sizes = previous == null || superseded ? null : previous.sizes();
    List<Address> known =
        merge(copiesOf(previous, event.mapId()), shuffle.waitingFor(event.mapId()).copies());
    Output output = new Output(event.mapIndex(), event.mapId(), sizes, merge(target, known));
    return Change.of(install(shuffle, previous, output), Reason.ACCEPTED);
  }

  private Change<Shuffles> move(Shuffle shuffle, Output output, List<Address> peer) {
    Shuffle moved = shuffle.withOutput(edit, output.at(merge(peer, output.copies())));
    if (output.isLost() && !rules.has(Switch.TRACK_RECOVERED_OUTPUTS)) {
      moved = moved.untrack(edit, output.mapId());
    }
    Shuffles next = shuffles.with(edit, moved);
    return Change.of(
        output.copies().contains(peer.head())
            ? next
            : next.holding(edit, peer, shuffle.id(), output.mapIndex()),
        output.isLost() ? Reason.RECOVERED : Reason.MOVED);
  }

  private Change<Shuffles> buffer(Shuffle shuffle, long mapId, List<Address> peer) {
    Waiting waiting = shuffle.waitingFor(mapId);
    Shuffle buffered = shuffle.withWaiting(edit, mapId, waiting.at(merge(peer, waiting.copies())));
    return Change.of(
        shuffles.with(edit, buffered).awaiting(edit, peer, shuffle.id(), mapId),
        Reason.AWAITS_REGISTRATION);
  }

  private Shuffles install(Shuffle shuffle, @Nullable Output previous, Output output) {
    Shuffles next = shuffles.holding(edit, output.copies(), shuffle.id(), output.mapIndex());
    Shuffle changed = shuffle;
    if (previous != null && previous.mapId() != output.mapId()) {
      changed = changed.untrack(edit, previous.mapId());
      // Its copies still exist, and matter again if its registration is repeated.
      if (rules.has(Switch.REMEMBER_COPIES)) {
        changed = changed.withWaiting(edit, previous.mapId(), new Waiting(previous.copies(), true));
        next = next.awaiting(edit, previous.copies(), shuffle.id(), previous.mapId());
      }
    }
    return next.with(edit, changed.withRegistered(edit, output));
  }

  /** The copy that a report about this executor stands for: none, if it is known to be dead. */
  private List<Address> copyOn(String id) {
    Executor executor = executors.get(id);
    return executor.outputsDead() && rules.has(Switch.TRACK_DEAD_EXECUTORS)
        ? List.empty()
        : executor.address().alone();
  }

  private static List<Address> copiesOf(@Nullable Output output, long mapId) {
    return output != null && output.mapId() == mapId ? output.copies() : List.empty();
  }

  private List<Address> merge(List<Address> newer, List<Address> older) {
    if (newer.isEmpty()) {
      return older;
    }
    if (older.isEmpty() || !rules.has(Switch.REMEMBER_COPIES)) {
      return newer;
    }
    return older.filter(copy -> !newer.contains(copy)).prependAll(newer);
  }

  private Change<Shuffles> unchanged(Reason reason) {
    return Change.of(shuffles, reason);
  }
}
