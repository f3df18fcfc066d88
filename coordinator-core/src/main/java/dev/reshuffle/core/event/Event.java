package dev.reshuffle.core.event;

/**
 * An immutable report that reached the driver. An event that can be constructed is well formed.
 *
 * <p>Later releases may add event types, so code that tells them apart needs a default case.
 */
public sealed interface Event
    permits HistoryStarted,
        EvidenceMissing,
        ExecutorRegistered,
        ExecutorDecommissioning,
        ExecutorRemoved,
        HostRemoved,
        ShuffleRegistered,
        OutputRegistered,
        OutputRelocated,
        OutputRepaired,
        OutputUnregistered,
        ShuffleCleared,
        ShuffleRemoved,
        BlocksRegistered,
        RddRegistered,
        ReplicaReported,
        ReplicaDropped,
        RddSealed,
        RddRemoved,
        TableRegistered,
        TableRemoved {

  /** Which type of event this is. */
  EventType type();
}
