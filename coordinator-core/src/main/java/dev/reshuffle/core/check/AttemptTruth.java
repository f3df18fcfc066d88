package dev.reshuffle.core.check;

import io.vavr.collection.List;
import java.util.function.Predicate;

/**
 * What was true of one task attempt's output.
 *
 * @param mapIndex {@link #NO_INDEX} until it registers
 * @param origin the executor that registered it, or empty
 * @param relocated whether a relocation of it is known
 * @param cleared whether a clear has voided it since it last registered
 * @param trail its registrations and relocations
 */
record AttemptTruth(
    long mapId,
    int mapIndex,
    String origin,
    boolean relocated,
    boolean cleared,
    List<Copy> copies,
    Trail trail) {
  static final int NO_INDEX = -1;

  static AttemptTruth unheardOf(long mapId) {
    return new AttemptTruth(mapId, NO_INDEX, "", false, false, List.empty(), Trail.EMPTY);
  }

  boolean hasIndex() {
    return mapIndex != NO_INDEX;
  }

  boolean hasCopyOn(String executor) {
    for (List<Copy> rest = copies; !rest.isEmpty(); rest = rest.tail()) {
      if (rest.head().executor().equals(executor)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The copies that a tracker should have found. One that has begun to migrate is on its way out.
   */
  List<Copy> survivors(ClusterTruth now) {
    return copies.filter(
        copy -> copy.survivesIn(now, holder -> !relocated || !holder.equals(origin)));
  }

  AttemptTruth registered(int index, String executor, long position) {
    return new AttemptTruth(mapId, index, executor, relocated, false, copies, trail.then(position));
  }

  AttemptTruth relocatedAt(long position) {
    return new AttemptTruth(mapId, mapIndex, origin, true, cleared, copies, trail.then(position));
  }

  /** With an event that counts for nothing, but may mislead a tracker. */
  AttemptTruth mentionedAt(long position) {
    return new AttemptTruth(
        mapId, mapIndex, origin, relocated, cleared, copies, trail.then(position));
  }

  AttemptTruth afterClear() {
    return new AttemptTruth(mapId, mapIndex, origin, false, hasIndex(), List.empty(), trail);
  }

  /** With the one copy in the list, which it shares if that is its first. */
  AttemptTruth with(List<Copy> one) {
    if (copies.isEmpty()) {
      return withCopies(one);
    }
    return copies.contains(one.head()) ? this : withCopies(copies.prepend(one.head()));
  }

  AttemptTruth without(Predicate<Copy> voided) {
    return withCopies(copies.filter(voided.negate()));
  }

  private AttemptTruth withCopies(List<Copy> now) {
    return new AttemptTruth(mapId, mapIndex, origin, relocated, cleared, now, trail);
  }
}
