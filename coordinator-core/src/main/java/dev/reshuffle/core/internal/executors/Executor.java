package dev.reshuffle.core.internal.executors;

import dev.reshuffle.core.event.ExecutorRemoved;

/**
 * What is known of one executor id.
 *
 * @param address where it last registered
 * @param registered whether the block master has it now
 * @param leaving whether it is decommissioning
 * @param outputsDead whether its shuffle files were removed for good
 * @param blocksDead whether its cached blocks were removed for good
 */
public record Executor(
    Address address, boolean registered, boolean leaving, boolean outputsDead, boolean blocksDead) {

  static Executor unheardOf(String id) {
    return new Executor(Address.hostless(id), false, false, false, false);
  }

  /** Whether it has registered at some time, and its cached blocks have not died since. */
  public boolean canHoldBlocks() {
    return !blocksDead && !address.host().isEmpty();
  }

  Executor registeredOn(String host) {
    Address now = address.host().equals(host) ? address : new Address(address.executor(), host);
    // A block manager that only registers again is still leaving; an id that returns is not.
    return new Executor(now, true, leaving && !outputsDead && !blocksDead, false, false);
  }

  Executor decommissioning() {
    return new Executor(address, registered, true, outputsDead, blocksDead);
  }

  Executor removed(ExecutorRemoved removal) {
    boolean outputs = removal.scope().coversOutputs();
    boolean blocks = removal.scope().coversBlocks();
    return new Executor(
        address,
        registered && !blocks,
        leaving,
        outputsDead || (outputs && !removal.alive()),
        blocksDead || (blocks && !removal.alive()));
  }
}
