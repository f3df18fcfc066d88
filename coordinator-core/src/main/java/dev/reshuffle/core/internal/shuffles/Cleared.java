package dev.reshuffle.core.internal.shuffles;

import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.internal.collect.LongMap;

/**
 * The attempts that clears have voided. It stays empty under rules that forget them.
 *
 * @param firstMapId every attempt below it is void
 * @param attempts void too, until they register again
 */
record Cleared(long firstMapId, LongMap<Boolean> attempts) {
  static final Cleared NOTHING = new Cleared(Long.MIN_VALUE, LongMap.empty());

  boolean isStraggler(long mapId) {
    return mapId < firstMapId;
  }

  boolean voids(long mapId) {
    return isStraggler(mapId) || attempts.contains(mapId);
  }

  Cleared from(long mapId) {
    return new Cleared(Math.max(firstMapId, mapId), attempts);
  }

  Cleared add(Edit edit, long mapId) {
    return voids(mapId) ? this : new Cleared(firstMapId, attempts.put(edit, mapId, true));
  }

  Cleared remove(Edit edit, long mapId) {
    return attempts.contains(mapId) ? new Cleared(firstMapId, attempts.remove(edit, mapId)) : this;
  }
}
