package dev.reshuffle.scenarios.internal.cluster;

import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.RddRegistered;
import dev.reshuffle.core.event.RddRemoved;
import dev.reshuffle.core.event.RddSealed;
import dev.reshuffle.core.event.ReplicaDropped;
import dev.reshuffle.core.event.ReplicaReported;
import io.vavr.collection.Array;
import io.vavr.collection.List;
import io.vavr.control.Option;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Cached blocks, whose content may differ each time that one is computed, and their checkpoints.
 */
final class Caches {
  private static final String JOB = "job";
  private static final int UNCHECKED = 2;

  private final Wire wire;
  private final Array<Rdd> rdds = Array.tabulate(Move.ITEMS / 2, unused -> new Rdd());
  private final Map<Replica, Option<Long>> contents = new LinkedHashMap<>();

  private record Replica(Node holder, int rdd, int partition) {}

  private static final class Rdd {
    final Wire.@Nullable Report[] firstReports = new Wire.Report[2];
    Wire.@Nullable Report persisted;
    boolean checksummed;
    boolean sealed;
    boolean removed;
  }

  Caches(Wire wire) {
    this.wire = wire;
  }

  /**
   * A task stores a block, even if its RDD was sealed or removed while it ran. Only blocks from
   * before the checkpoint was asked for have no checksum.
   */
  boolean compute(Move move, Node node) {
    Rdd rdd = rdds.get(move.group());
    boolean unchecked = move.variant() == UNCHECKED;
    boolean noSuchPartition = rdd.sealed && rdd.firstReports[move.index()] == null;
    if (!node.alive
        || noSuchPartition
        || (unchecked && rdd.checksummed)
        || contents.containsKey(replica(move, node))) {
      return false;
    }
    rdd.checksummed |= !unchecked;
    Wire.Report report =
        store(move, replica(move, node), Option.when(!unchecked, 111L * (move.variant() + 1)));
    if (rdd.firstReports[move.index()] == null) {
      rdd.firstReports[move.index()] = report;
    }
    return true;
  }

  boolean replicate(Move move, Node sender, Node peer) {
    Option<Long> content = contents.get(replica(move, sender));
    if (content == null
        || !sender.alive
        || !peer.isStaying()
        || contents.containsKey(replica(move, peer))) {
      return false;
    }
    store(move, replica(move, peer), content);
    return true;
  }

  /** A block that moves from memory to disk is reported again. */
  boolean spill(Move move, Node node) {
    Option<Long> content = contents.get(replica(move, node));
    if (content == null || !node.alive) {
      return false;
    }
    store(move, replica(move, node), content);
    return true;
  }

  boolean evict(Move move, Node node) {
    if (!node.alive || contents.remove(replica(move, node)) == null) {
      return false;
    }
    wire.send(move, node.channel, new ReplicaDropped(move.group(), move.index(), node.id));
    return true;
  }

  /** A checkpoint seals an RDD once the driver has heard of each of its partitions. */
  boolean seal(Move move) {
    Rdd rdd = rdds.get(move.group());
    if (!rdd.checksummed || rdd.sealed || rdd.removed) {
      return false;
    }
    rdd.sealed = true;
    wire.send(move, JOB, new RddSealed(move.group()), rdd.firstReports);
    return true;
  }

  /** The executors drop their blocks without a report. */
  boolean unpersist(Move move) {
    Rdd rdd = rdds.get(move.group());
    if (rdd.removed) {
      return false;
    }
    rdd.removed = true;
    contents.keySet().removeIf(replica -> replica.rdd() == move.group());
    wire.send(move, JOB, new RddRemoved(move.group()));
    return true;
  }

  boolean persistAgain(Move move) {
    Rdd rdd = rdds.get(move.group());
    if (!rdd.removed) {
      return false;
    }
    rdd.removed = false;
    rdd.sealed = false;
    rdd.checksummed = false;
    Arrays.fill(rdd.firstReports, null);
    rdd.persisted = wire.send(move, JOB, new RddRegistered(move.group()));
    return true;
  }

  /** A block manager that registers again reports all that it holds. */
  void reportAll(Move move, Node node) {
    List.ofAll(contents.entrySet())
        .filter(held -> held.getKey().holder().equals(node))
        .forEach(held -> store(move, held.getKey(), held.getValue()));
  }

  private Wire.Report store(Move move, Replica replica, Option<Long> content) {
    contents.put(replica, content);
    Node holder = replica.holder();
    Event event = new ReplicaReported(replica.rdd(), replica.partition(), holder.named(), content);
    return wire.send(move, holder.channel, event, rdds.get(replica.rdd()).persisted);
  }

  private static Replica replica(Move move, Node holder) {
    return new Replica(holder, move.group(), move.index());
  }
}
