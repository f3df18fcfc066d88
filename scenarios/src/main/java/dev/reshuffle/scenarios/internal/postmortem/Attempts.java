package dev.reshuffle.scenarios.internal.postmortem;

import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.store.history.History;
import io.vavr.collection.HashMap;
import io.vavr.collection.List;
import io.vavr.collection.Map;
import io.vavr.collection.Set;

/** Finds out which map a task attempt ran, which its relocations do not say. */
public final class Attempts {
  private Attempts() {}

  /** One task attempt of one shuffle. */
  record Id(int shuffle, long mapId) {}

  /** The maps that an attempt registered for: one, unless several shuffles use its mapId. */
  public static List<Key.MapSlot> mapsOf(History history, long mapId) {
    java.util.Set<Key.MapSlot> maps = new java.util.LinkedHashSet<>();
    history.forEach(
        (entry, position) -> {
          if (entry.event() instanceof OutputRegistered it && it.mapId() == mapId) {
            maps.add(new Key.MapSlot(it.shuffle(), it.mapIndex()));
          }
        });
    return List.ofAll(maps);
  }

  /** The attempts that registered for any of the given maps. */
  static Map<Id, Key> of(History history, Set<Key> keys) {
    java.util.Map<Id, Key> attempts = new java.util.HashMap<>();
    if (keys.exists(Key.MapSlot.class::isInstance)) {
      history.forEach(
          (entry, position) -> {
            if (entry.event() instanceof OutputRegistered it) {
              Key key = new Key.MapSlot(it.shuffle(), it.mapIndex());
              if (keys.contains(key)) {
                attempts.put(new Id(it.shuffle(), it.mapId()), key);
              }
            }
          });
    }
    return HashMap.ofAll(attempts);
  }
}
