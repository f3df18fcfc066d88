package dev.reshuffle.scenarios.internal.cluster;

import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRelocated;
import dev.reshuffle.core.event.OutputUnregistered;
import dev.reshuffle.core.event.ShuffleCleared;
import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.event.ShuffleRemoved;
import io.vavr.collection.Array;
import io.vavr.collection.Iterator;
import io.vavr.collection.List;
import io.vavr.control.Option;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** Map tasks, the files that they leave, and what the scheduler does about them. */
final class Stages {
  private static final int MOST_ATTEMPTS = 3;

  private final Wire wire;
  private final Array<Shuffle> shuffles = Array.tabulate(Move.ITEMS / 2, Shuffle::new);
  private final ArrayList<Attempt> attempts = new ArrayList<>();
  private final ArrayList<Copy> copies = new ArrayList<>();
  private final ArrayList<Copy> uploaded = new ArrayList<>();

  private static final class Shuffle {
    final int id;
    int maps;
    boolean removed;
    Wire.@Nullable Report lastClear;
    Wire.@Nullable Report lastScheduled;

    Shuffle(int id) {
      this.id = id;
    }
  }

  private static final class Attempt {
    final long mapId;
    final int item;
    final Node origin;

    // What the scheduler had handled when it launched the task.
    final Wire.@Nullable Report clear;
    final Wire.@Nullable Report wipe;
    boolean running = true;
    Wire.@Nullable Report registration;
    boolean discarded;

    Attempt(long mapId, int item, Node origin, Wire.@Nullable Report clear) {
      this.mapId = mapId;
      this.item = item;
      this.origin = origin;
      this.clear = clear;
      this.wipe = origin.wipe;
    }
  }

  /** An attempt's file on one disk, and the report that told the driver of it, if one did. */
  private record Copy(Attempt attempt, Node holder, Wire.@Nullable Report report) {}

  Stages(Wire wire) {
    this.wire = wire;
  }

  List<Event> registrations() {
    return shuffles
        .toList()
        .filter(it -> it.maps > 0)
        .map(it -> new ShuffleRegistered(it.id, it.maps, 1));
  }

  /** A first run, a rerun or a speculative copy. */
  boolean startTask(Move move, Node node) {
    Shuffle shuffle = shuffles.get(move.group());
    if (!node.isStaying()
        || shuffle.removed
        || Iterator.ofAll(attempts).count(it -> it.item == move.item()) >= MOST_ATTEMPTS) {
      return false;
    }
    shuffle.maps = Math.max(shuffle.maps, move.index() + 1);
    attempts.add(new Attempt(nextMapId(), move.item(), node, shuffle.lastClear));
    return true;
  }

  /** The file stays on disk even if the scheduler discards the task. */
  boolean finishTask(Move move, Node node) {
    Attempt attempt =
        Iterator.ofAll(attempts)
            .find(it -> it.running && it.item == move.item() && it.origin.equals(node))
            .getOrNull();
    if (attempt == null || !node.alive) {
      return false;
    }
    attempt.running = false;
    if (!attempt.discarded && !shuffles.get(move.group()).removed) {
      attempt.registration =
          schedule(
              move,
              new OutputRegistered(move.group(), move.index(), attempt.mapId, node.named()),
              null);
    }
    copies.add(new Copy(attempt, node, attempt.registration));
    return true;
  }

  /** A decommissioning executor uploads what it finds on disk, and the peer reports it. */
  boolean migrate(Move move, Node sender, Node peer) {
    if (!sender.alive || sender.notice == null || !peer.isStaying()) {
      return false;
    }
    Copy file = copiesOn(sender, move.item()).find(it -> !uploaded.contains(it)).getOrNull();
    if (file == null) {
      return false;
    }
    uploaded.add(file);
    Attempt attempt = file.attempt();
    Event event =
        new OutputRelocated(move.group(), attempt.mapId, peer.named(), Option.some(sender.named()));
    copies.add(
        new Copy(
            attempt,
            peer,
            wire.send(move, peer.channel, event, sender.notice, attempt.clear, attempt.wipe)));
    return true;
  }

  /** A reducer can only have been sent to a copy that was reported, of a registered attempt. */
  boolean failFetch(Move move, Node node) {
    Copy copy =
        copiesOn(node, move.item()).findLast(it -> it.attempt().registration != null).getOrNull();
    if (copy == null || shuffles.get(move.group()).removed) {
      return false;
    }
    schedule(move, new OutputUnregistered(move.group(), move.index(), node.id), copy.report());
    return true;
  }

  /** A barrier stage fails, or an indeterminate one rolls back. The files stay where they are. */
  boolean retry(Move move) {
    Shuffle shuffle = shuffles.get(move.group());
    if (shuffle.maps == 0 || shuffle.removed) {
      return false;
    }
    Option<Long> firstMapId = Option.when(move.variant() > 0, nextMapId());
    shuffle.lastClear = schedule(move, new ShuffleCleared(shuffle.id, firstMapId), null);
    attempts.forEach(it -> it.discarded |= it.item / 2 == shuffle.id);
    return true;
  }

  /** The cleaner runs once the scheduler is done with the shuffle; migrations may go on. */
  boolean clean(Move move) {
    Shuffle shuffle = shuffles.get(move.group());
    if (shuffle.lastScheduled == null || shuffle.removed) {
      return false;
    }
    shuffle.removed = true;
    wire.send(move, "cleaner", new ShuffleRemoved(shuffle.id), shuffle.lastScheduled);
    return true;
  }

  /** The scheduler discards a task that started before its executor's outputs were removed. */
  void discardTasksOn(Node node) {
    attempts.forEach(it -> it.discarded |= it.origin.equals(node));
  }

  private Wire.Report schedule(Move move, Event event, Wire.@Nullable Report cause) {
    Wire.Report report = wire.send(move, Wire.SCHEDULER, event, cause);
    shuffles.get(move.group()).lastScheduled = report;
    return report;
  }

  private Iterator<Copy> copiesOn(Node node, int item) {
    return Iterator.ofAll(copies)
        .filter(it -> it.holder().equals(node) && it.attempt().item == item);
  }

  private long nextMapId() {
    return attempts.size() + 1L;
  }
}
