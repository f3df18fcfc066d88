package dev.reshuffle.store;

/** What an acknowledged event survives. */
public enum Durability {
  /**
   * The death of the process, even by {@code kill -9}, but not that of the machine. A submit makes
   * no system call of its own. This is the default.
   */
  PROCESS,
  /** A loss of power too: it is forced to disk. Concurrent submitters share one force. */
  DISK
}
