package dev.reshuffle.scenarios.internal.survey;

import dev.reshuffle.core.event.BlocksRegistered;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRelocated;
import dev.reshuffle.core.event.OutputUnregistered;
import dev.reshuffle.core.event.RddRegistered;
import dev.reshuffle.core.event.RddRemoved;
import dev.reshuffle.core.event.RddSealed;
import dev.reshuffle.core.event.ReplicaDropped;
import dev.reshuffle.core.event.ReplicaReported;
import dev.reshuffle.core.event.ShuffleCleared;
import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.event.ShuffleRemoved;
import dev.reshuffle.scenarios.internal.order.Positions;
import io.vavr.collection.List;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Finds, for each output and each block of a recording, the events that touch it. */
final class Subjects {
  private final Recording recording;
  private final Membership membership;
  private final Map<Integer, Family> shuffles = new TreeMap<>();
  private final Map<Integer, Family> rdds = new TreeMap<>();

  /** The events of one shuffle or RDD: those about all of it, and those about one member. */
  private record Family(Positions shared, Positions single) {}

  /** Receives a map index or a partition, and the ascending positions of its events. */
  interface Visitor {
    void accept(int index, int[] positions);
  }

  Subjects(Recording recording) {
    this.recording = recording;
    this.membership = new Membership(recording);
    for (int position = 0; position < recording.size(); position++) {
      Positions list = listFor(recording.event(position));
      if (list != null) {
        list.add(position);
      }
    }
  }

  void forEach(Visitor visitor) {
    shuffles.values().forEach(shuffle -> visit(shuffle, byMap(shuffle.single()), visitor));
    rdds.values().forEach(rdd -> visit(rdd, byPartition(rdd.single()), visitor));
  }

  private @Nullable Positions listFor(Event event) {
    return switch (event.type()) {
      case SHUFFLE_REGISTERED -> family(shuffles, ((ShuffleRegistered) event).shuffle()).shared();
      case SHUFFLE_CLEARED -> family(shuffles, ((ShuffleCleared) event).shuffle()).shared();
      case SHUFFLE_REMOVED -> family(shuffles, ((ShuffleRemoved) event).shuffle()).shared();
      case OUTPUT_REGISTERED -> family(shuffles, ((OutputRegistered) event).shuffle()).single();
      case OUTPUT_RELOCATED -> family(shuffles, ((OutputRelocated) event).shuffle()).single();
      case OUTPUT_UNREGISTERED -> family(shuffles, ((OutputUnregistered) event).shuffle()).single();
      case BLOCKS_REGISTERED -> family(shuffles, ((BlocksRegistered) event).shuffle()).single();
      case RDD_REGISTERED -> family(rdds, ((RddRegistered) event).rdd()).shared();
      case RDD_SEALED -> family(rdds, ((RddSealed) event).rdd()).shared();
      case RDD_REMOVED -> family(rdds, ((RddRemoved) event).rdd()).shared();
      case REPLICA_REPORTED -> family(rdds, ((ReplicaReported) event).rdd()).single();
      case REPLICA_DROPPED -> family(rdds, ((ReplicaDropped) event).rdd()).single();
      case EXECUTOR_REGISTERED, EXECUTOR_DECOMMISSIONING, EXECUTOR_REMOVED, HOST_REMOVED -> null;
      case OUTPUT_REPAIRED, HISTORY_STARTED, EVIDENCE_MISSING, TABLE_REGISTERED, TABLE_REMOVED ->
          null;
    };
  }

  private static Family family(Map<Integer, Family> families, int id) {
    return families.computeIfAbsent(id, unused -> new Family(new Positions(), new Positions()));
  }

  /** A relocation names only its attempt. One that never registers gets an index below 0. */
  private long[] byMap(Positions events) {
    Map<Long, List<Integer>> indexes = new HashMap<>();
    LongStream.Builder keys = LongStream.builder();
    Positions relocations = new Positions();
    for (int position : events.toArray()) {
      Event event = recording.event(position);
      if (event instanceof OutputRegistered it) {
        keys.add(key(it.mapIndex(), position));
        indexes.merge(
            it.mapId(),
            List.of(it.mapIndex()),
            (old, now) -> old.contains(it.mapIndex()) ? old : old.prepend(it.mapIndex()));
      } else if (event instanceof OutputUnregistered it) {
        keys.add(key(it.mapIndex(), position));
      } else if (event instanceof BlocksRegistered it) {
        keys.add(key(it.mapIndex(), position));
      } else {
        relocations.add(position);
      }
    }
    for (int position : relocations.toArray()) {
      long mapId = ((OutputRelocated) recording.event(position)).mapId();
      indexes
          .computeIfAbsent(mapId, unused -> List.of(Integer.MIN_VALUE + position))
          .forEach(index -> keys.add(key(index, position)));
    }
    return keys.build().toArray();
  }

  private long[] byPartition(Positions events) {
    return IntStream.of(events.toArray())
        .mapToLong(position -> key(partition(recording.event(position)), position))
        .toArray();
  }

  private static int partition(Event event) {
    return event instanceof ReplicaReported it
        ? it.partition()
        : ((ReplicaDropped) event).partition();
  }

  private static long key(int index, int position) {
    return ((long) index << Integer.SIZE) | position;
  }

  private void visit(Family family, long[] keys, Visitor visitor) {
    Arrays.sort(keys);
    for (int next = 0; next < keys.length; ) {
      int index = (int) (keys[next] >> Integer.SIZE);
      Positions touching = new Positions();
      for (; next < keys.length && keys[next] >> Integer.SIZE == index; next++) {
        touching.add((int) keys[next]);
      }
      touching.addAll(membership.eventsOfHolders(touching));
      touching.addAll(family.shared());
      int[] positions = touching.toArray();
      Arrays.sort(positions);
      visitor.accept(index, positions);
    }
  }
}
