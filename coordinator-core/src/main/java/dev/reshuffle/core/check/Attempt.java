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
record Attempt(
    long mapId,
    int mapIndex,
    String origin,
    boolean relocated,
    boolean cleared,
    List<Copy> copies,
    Trail trail) {
  static final int NO_INDEX = -1;

  static Attempt unheardOf(long mapId) {
    return new Attempt(mapId, NO_INDEX, "", false, false, List.empty(), Trail.EMPTY);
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
  List<Copy> survivors(Cluster now) {
    return copies.filter(
        copy -> copy.survivesIn(now, holder -> !relocated || !holder.equals(origin)));
  }

  Attempt registered(int index, String executor, long position) {
    return new Attempt(mapId, index, executor, relocated, false, copies, trail.then(position));
  }

  Attempt relocatedAt(long position) {
    return new Attempt(mapId, mapIndex, origin, true, cleared, copies, trail.then(position));
  }

  /** With an event that counts for nothing, but may mislead a tracker. */
  Attempt mentionedAt(long position) {
    return new Attempt(mapId, mapIndex, origin, relocated, cleared, copies, trail.then(position));
  }

  Attempt afterClear() {
    return new Attempt(mapId, mapIndex, origin, false, hasIndex(), List.empty(), trail);
  }

  /** With the one copy in the list, which it shares if that is its first. */
  Attempt with(List<Copy> one) {
    if (copies.isEmpty()) {
      return withCopies(one);
    }
    return copies.contains(one.head()) ? this : withCopies(copies.prepend(one.head()));
  }

  Attempt without(Predicate<Copy> voided) {
    return withCopies(copies.filter(voided.negate()));
  }

  private Attempt withCopies(List<Copy> now) {
    return new Attempt(mapId, mapIndex, origin, relocated, cleared, now, trail);
  }
}
