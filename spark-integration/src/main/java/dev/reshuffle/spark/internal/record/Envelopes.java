package dev.reshuffle.spark.internal.record;

import dev.reshuffle.core.event.Envelope;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.ExecutorDecommissioning;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRelocated;
import dev.reshuffle.core.event.OutputUnregistered;
import dev.reshuffle.core.event.RddRegistered;
import dev.reshuffle.core.event.RddRemoved;
import dev.reshuffle.core.event.RddSealed;
import dev.reshuffle.core.event.ReplicaDropped;
import dev.reshuffle.core.event.ReplicaReported;
import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.event.ShuffleRemoved;
import io.vavr.collection.List;
import io.vavr.control.Option;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives each event its channel and the earlier events that it could not have overtaken, so that the
 * explorer tries the orders that a cluster can produce. An event's id is its position.
 */
final class Envelopes {
  private static final String SCHEDULER = "scheduler";
  private static final String NOTICES = "notices";
  private static final String CLEANER = "cleaner";
  private static final String JOB = "job";

  private final Map<String, String> lastOnChannel = new HashMap<>();
  private final Map<String, ExecutorTrail> executors = new HashMap<>();
  private final Map<Integer, String> shuffles = new HashMap<>();
  private final Map<Integer, RddTrail> rdds = new HashMap<>();
  private @Nullable String failedFetch;
  private String id = "";

  /** The ids of the latest events of each kind about one executor. */
  private static final class ExecutorTrail {
    @Nullable String registration;
    @Nullable String notice;
    @Nullable String blocksRemoval;
  }

  /** The same for one RDD. */
  private static final class RddTrail {
    final BitSet reported = new BitSet();

    /** By executor, its last report of a partition that had none. A job waited for these. */
    final Map<String, String> awaited = new HashMap<>();

    @Nullable String registration;
    @Nullable String seal;
  }

  /** The envelope of the next event. */
  Envelope place(Event event, long position) {
    id = Long.toString(position);
    return switch (event.type()) {
      case EXECUTOR_REGISTERED -> register((ExecutorRegistered) event);
      case EXECUTOR_DECOMMISSIONING -> announce((ExecutorDecommissioning) event);
      case EXECUTOR_REMOVED -> remove((ExecutorRemoved) event);
      case SHUFFLE_REGISTERED -> register((ShuffleRegistered) event);
      case OUTPUT_REGISTERED ->
          on(SCHEDULER, executor(((OutputRegistered) event).executor()).registration);
      case OUTPUT_RELOCATED -> relocate((OutputRelocated) event);
      case OUTPUT_UNREGISTERED -> unregister((OutputUnregistered) event);
      case HOST_REMOVED, SHUFFLE_CLEARED -> on(SCHEDULER);
      case SHUFFLE_REMOVED -> remove((ShuffleRemoved) event);
      case OUTPUT_REPAIRED -> on("repairs", Long.toString(position - 1));
      case RDD_REGISTERED -> register((RddRegistered) event);
      case REPLICA_REPORTED -> report((ReplicaReported) event);
      case REPLICA_DROPPED -> drop((ReplicaDropped) event);
      case RDD_SEALED -> seal((RddSealed) event);
      case RDD_REMOVED -> remove((RddRemoved) event);
      // No race is known for these, and without a channel they keep their place.
      case HISTORY_STARTED, EVIDENCE_MISSING, BLOCKS_REGISTERED, TABLE_REGISTERED, TABLE_REMOVED ->
          Envelope.EMPTY.withId(id);
    };
  }

  private Envelope register(ExecutorRegistered event) {
    ExecutorTrail executor = executor(event.executor());
    executor.registration = id;
    return on(channelOf(event.executor()), executor.blocksRemoval);
  }

  private Envelope announce(ExecutorDecommissioning event) {
    ExecutorTrail executor = executor(event.executor());
    executor.notice = id;
    return on(NOTICES, executor.registration);
  }

  private Envelope remove(ExecutorRemoved event) {
    ExecutorTrail executor = executor(event.executor());
    if (event.scope().coversOutputs()) {
      return on(SCHEDULER, executor.registration, executor.notice);
    }
    executor.blocksRemoval = id;
    return on(
        "block-master", executor.registration, executor.notice, event.alive() ? failedFetch : null);
  }

  private Envelope register(ShuffleRegistered event) {
    shuffles.put(event.shuffle(), id);
    // A shuffle that was cleaned can be registered again.
    return on(SCHEDULER, lastOnChannel.get(CLEANER));
  }

  private Envelope relocate(OutputRelocated event) {
    // The report does not name its sender, so the latest notice stands in for the sender's.
    return on(
        "peer-" + event.executor(),
        executor(event.executor()).registration,
        shuffles.get(event.shuffle()),
        lastOnChannel.get(NOTICES));
  }

  private Envelope unregister(OutputUnregistered event) {
    failedFetch = id;
    // The reducer may have learnt of that location from a relocation.
    return on(SCHEDULER, lastOnChannel.get("peer-" + event.executor()));
  }

  private Envelope remove(ShuffleRemoved event) {
    shuffles.remove(event.shuffle());
    return on(CLEANER, lastOnChannel.get(SCHEDULER));
  }

  private Envelope register(RddRegistered event) {
    rdd(event.rdd()).registration = id;
    return on(JOB);
  }

  private Envelope report(ReplicaReported event) {
    RddTrail rdd = rdd(event.rdd());
    if (!rdd.reported.get(event.partition())) {
      rdd.reported.set(event.partition());
      rdd.awaited.put(event.executor(), id);
    }
    return on(channelOf(event.executor()), rdd.registration);
  }

  private Envelope drop(ReplicaDropped event) {
    RddTrail rdd = rdds.get(event.rdd());
    return on(channelOf(event.executor()), rdd == null ? null : rdd.seal);
  }

  private Envelope seal(RddSealed event) {
    RddTrail rdd = rdd(event.rdd());
    rdd.seal = id;
    return afterTheJob(rdd);
  }

  private Envelope remove(RddRemoved event) {
    return afterTheJob(Objects.requireNonNullElseGet(rdds.remove(event.rdd()), RddTrail::new));
  }

  private Envelope afterTheJob(RddTrail rdd) {
    return on(JOB, rdd.awaited.values().toArray(String[]::new));
  }

  private Envelope on(String channel, @Nullable String... after) {
    lastOnChannel.put(channel, id);
    List<String> edges = List.ofAll(Arrays.asList(after)).filter(Objects::nonNull);
    return new Envelope(Option.none(), Option.none(), Option.some(channel), Option.some(id), edges);
  }

  private ExecutorTrail executor(String executor) {
    return executors.computeIfAbsent(executor, unused -> new ExecutorTrail());
  }

  private RddTrail rdd(int rdd) {
    return rdds.computeIfAbsent(rdd, unused -> new RddTrail());
  }

  private static String channelOf(String executor) {
    return "executor-" + executor;
  }
}
