package dev.reshuffle.scenarios.internal.cluster;

import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.ExecutorDecommissioning;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.ExecutorRemoved.Scope;
import dev.reshuffle.core.event.HostRemoved;
import io.vavr.collection.Array;
import io.vavr.collection.List;
import io.vavr.control.Option;

/**
 * The executors and what they hold. It never looks at a tracker, so every tracker meets the same
 * histories. Each action checks that it is possible, and changes nothing if it is not.
 */
final class Cluster {
  private final Wire wire = new Wire();
  private final Array<Node> nodes = Array.tabulate(Move.EXECUTORS, Node::new);
  private final Stages stages = new Stages(wire);
  private final Caches caches = new Caches(wire);

  /** Makes a move, and says whether it was possible. */
  boolean play(Move move) {
    Node node = nodes.get(move.executor());
    Node peer = nodes.get(move.peer());
    return switch (move.action()) {
      case START_TASK -> stages.startTask(move, node);
      case FINISH_TASK -> stages.finishTask(move, node);
      case MIGRATE -> stages.migrate(move, node, peer);
      case FAIL_FETCH -> failFetch(move, node);
      case RETRY_STAGE -> stages.retry(move);
      case CLEAN_SHUFFLE -> stages.clean(move);
      case CACHE -> caches.compute(move, node);
      case REPLICATE -> caches.replicate(move, node, peer);
      case SPILL -> caches.spill(move, node);
      case EVICT -> caches.evict(move, node);
      case SEAL -> caches.seal(move);
      case UNPERSIST -> caches.unpersist(move);
      case PERSIST_AGAIN -> caches.persistAgain(move);
      case DECOMMISSION -> decommission(move, node);
      case LEAVE -> node.notice != null && die(move, node);
      case CRASH -> die(move, node);
      case LOSE_HOST -> loseHost(move, node.host);
    };
  }

  /** What the driver hears: who and what there is, and then every report. It ends the run. */
  List<Entry> history() {
    return wire.deliver()
        .prependAll(stages.registrations().map(Entry::of))
        .prependAll(
            nodes
                .filter(node -> node.used)
                .map(node -> Entry.of(new ExecutorRegistered(node.id, node.host))));
  }

  private boolean decommission(Move move, Node node) {
    if (!node.isStaying()) {
      return false;
    }
    node.notice = wire.send(move, "notice-" + node.id, new ExecutorDecommissioning(node.named()));
    return true;
  }

  /** The driver forgets its outputs and its blocks at once, or on two threads. */
  private boolean die(Move move, Node node) {
    if (!node.alive) {
      return false;
    }
    node.alive = false;
    Scope first = move.variant() == 0 ? Scope.BOTH : Scope.OUTPUTS;
    Move slowHalf = move.variant() == 1 ? move : move.withDelay(0);
    Move otherHalf = move.variant() == 1 ? move.withDelay(0) : move;
    wire.send(
        otherHalf,
        Wire.SCHEDULER,
        new ExecutorRemoved(node.named(), first),
        node.notice,
        node.comeback);
    if (first != Scope.BOTH) {
      wire.send(
          slowHalf,
          "master",
          new ExecutorRemoved(node.id, Scope.BLOCKS),
          node.notice,
          node.comeback);
    }
    return true;
  }

  private boolean loseHost(Move move, String host) {
    Array<Node> victims = nodes.filter(node -> node.alive && node.used && node.host.equals(host));
    if (victims.isEmpty()) {
      return false;
    }
    wire.send(move, Wire.SCHEDULER, new HostRemoved(host));
    victims.forEach(node -> die(move, node));
    return true;
  }

  /**
   * The scheduler gives up the one output, or all on that executor, or its block manager too. An
   * executor that only stalled goes on, and registers again.
   */
  private boolean failFetch(Move move, Node node) {
    if (!stages.failFetch(move, node)) {
      return false;
    }
    if (move.variant() > 0) {
      Scope scope = move.variant() == 1 ? Scope.OUTPUTS : Scope.BOTH;
      node.wipe =
          wire.send(move, Wire.SCHEDULER, new ExecutorRemoved(node.id, scope, true, Option.none()));
      stages.discardTasksOn(node);
      if (scope == Scope.BOTH && node.alive) {
        node.comeback =
            wire.send(move, node.channel, new ExecutorRegistered(node.id, node.host), node.wipe);
        caches.reportAll(move, node);
      }
    }
    return true;
  }
}
