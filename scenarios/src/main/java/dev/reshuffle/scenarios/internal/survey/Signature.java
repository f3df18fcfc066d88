package dev.reshuffle.scenarios.internal.survey;

import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.ExecutorDecommissioning;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.HostRemoved;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRelocated;
import dev.reshuffle.core.event.OutputUnregistered;
import dev.reshuffle.core.event.RddSealed;
import dev.reshuffle.core.event.ReplicaDropped;
import dev.reshuffle.core.event.ReplicaReported;
import dev.reshuffle.core.event.ShuffleCleared;
import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.scenarios.internal.order.Positions;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/**
 * Numbers that say all that a finding can depend on in the events of one output or block. Names
 * count only as same or different; attempts and checksums only as lower or higher.
 */
final class Signature {
  private final int index;
  private final Positions numbers = new Positions();
  private final Map<String, Integer> names = new HashMap<>();
  private final ArrayList<Long> compared = new ArrayList<>();

  /** Starts the signature of one map index or partition. */
  Signature(int index) {
    this.index = index;
    names.put(OutputRelocated.UNKNOWN_PEER, 0);
  }

  @SuppressWarnings("EnumOrdinal") // A signature never leaves memory.
  void add(Event event) {
    numbers.add(event.type().ordinal());
    if (event instanceof OutputRegistered it) {
      name(it.executor());
      compared.add(it.mapId());
    } else if (event instanceof OutputRelocated it) {
      name(it.executor());
      compared.add(it.mapId());
    } else if (event instanceof OutputUnregistered it) {
      name(it.executor());
    } else if (event instanceof ShuffleRegistered it) {
      flag(index >= 0 && index < it.maps());
    } else if (event instanceof ShuffleCleared it) {
      compare(it.firstMapId());
    } else if (event instanceof ReplicaReported it) {
      name(it.executor());
      compare(it.checksum());
    } else if (event instanceof ReplicaDropped it) {
      name(it.executor());
    } else if (event instanceof RddSealed it) {
      compare(it.checksums().get(index));
    } else {
      addMembership(event);
    }
  }

  Positions finish() {
    ArrayList<Long> sorted = new ArrayList<>(compared);
    Collections.sort(sorted);
    compared.forEach(value -> numbers.add(Collections.binarySearch(sorted, value)));
    return numbers;
  }

  private void addMembership(Event event) {
    if (event instanceof ExecutorRegistered it) {
      name(it.executor());
      name(it.host());
    } else if (event instanceof ExecutorDecommissioning it) {
      name(it.executor());
    } else if (event instanceof ExecutorRemoved it) {
      name(it.executor());
      flag(it.scope().coversOutputs());
      flag(it.scope().coversBlocks());
      flag(it.alive());
    } else if (event instanceof HostRemoved it) {
      name(it.host());
    }
  }

  private void name(String name) {
    numbers.add(names.computeIfAbsent(name, unused -> names.size()));
  }

  private void flag(boolean on) {
    numbers.add(on ? 1 : 0);
  }

  private void compare(Option<Long> value) {
    flag(value.isDefined());
    value.forEach(compared::add);
  }
}
