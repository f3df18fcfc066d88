package dev.reshuffle.scenarios.internal.cluster;

import org.jspecify.annotations.Nullable;

/** One executor, as it really is, whatever the driver has heard so far. */
final class Node {
  final String id;
  final String host;
  final String channel;
  boolean alive = true;

  /** Whether any report names it. The others were never part of the cluster. */
  boolean used;

  /** Its decommission notice. */
  Wire.@Nullable Report notice;

  /** The latest removal of its outputs after a failed fetch. */
  Wire.@Nullable Report wipe;

  /** The latest time that its block manager registered again. */
  Wire.@Nullable Report comeback;

  /** The first and the last executor share a host. */
  Node(int number) {
    this.id = Integer.toString(number + 1);
    this.host = Character.toString('a' + number % (Move.EXECUTORS - 1));
    this.channel = "executor-" + id;
  }

  /** Whether it is offered tasks and accepts uploads. */
  boolean isStaying() {
    return alive && notice == null;
  }

  /** Its id, for a report. */
  String named() {
    used = true;
    return id;
  }
}
