package dev.reshuffle.core.event;

/**
 * An immutable report that reached the driver. An event that can be constructed is well formed.
 *
 * <p>Later releases may add event types.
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

  /** Calls the visitor's method for this event's type. */
  <R> R accept(Visitor<R> visitor);

  /**
   * An operation on every type of event. Java 17 cannot check a switch over a sealed type for
   * completeness; the compiler does check this.
   *
   * <p>That is its purpose, so it gains a method with each new type of event. A program that must
   * compile unchanged against later releases uses {@code instanceof} or {@link Event#type} instead.
   *
   * @param <R> the result of the operation
   */
  interface Visitor<R> {
    /** Handles {@code history-started}. */
    R visit(HistoryStarted event);

    /** Handles {@code evidence-missing}. */
    R visit(EvidenceMissing event);

    /** Handles {@code executor-registered}. */
    R visit(ExecutorRegistered event);

    /** Handles {@code executor-decommissioning}. */
    R visit(ExecutorDecommissioning event);

    /** Handles {@code executor-removed}. */
    R visit(ExecutorRemoved event);

    /** Handles {@code host-removed}. */
    R visit(HostRemoved event);

    /** Handles {@code shuffle-registered}. */
    R visit(ShuffleRegistered event);

    /** Handles {@code output-registered}. */
    R visit(OutputRegistered event);

    /** Handles {@code output-relocated}. */
    R visit(OutputRelocated event);

    /** Handles {@code output-repaired}. */
    R visit(OutputRepaired event);

    /** Handles {@code output-unregistered}. */
    R visit(OutputUnregistered event);

    /** Handles {@code shuffle-cleared}. */
    R visit(ShuffleCleared event);

    /** Handles {@code shuffle-removed}. */
    R visit(ShuffleRemoved event);

    /** Handles {@code blocks-registered}. */
    R visit(BlocksRegistered event);

    /** Handles {@code rdd-registered}. */
    R visit(RddRegistered event);

    /** Handles {@code replica-reported}. */
    R visit(ReplicaReported event);

    /** Handles {@code replica-dropped}. */
    R visit(ReplicaDropped event);

    /** Handles {@code rdd-sealed}. */
    R visit(RddSealed event);

    /** Handles {@code rdd-removed}. */
    R visit(RddRemoved event);

    /** Handles {@code table-registered}. */
    R visit(TableRegistered event);

    /** Handles {@code table-removed}. */
    R visit(TableRemoved event);
  }
}
