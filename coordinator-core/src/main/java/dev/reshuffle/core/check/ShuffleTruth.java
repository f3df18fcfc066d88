package dev.reshuffle.core.check;

import dev.reshuffle.core.event.ShuffleCleared;
import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.internal.collect.LongMap;
import io.vavr.collection.HashSet;
import io.vavr.collection.Set;
import java.util.function.UnaryOperator;

/**
 * What was true of one registered shuffle.
 *
 * @param firstMapId reports of attempts below it do not count
 * @param clears its clears
 * @param attempts by mapId
 * @param latest the mapId that registered last, by map index
 * @param marks by mapId; few attempts have any
 */
record ShuffleTruth(
    int id,
    int maps,
    long firstMapId,
    Trail clears,
    LongMap<AttemptTruth> attempts,
    LongMap<Long> latest,
    LongMap<Set<ShuffleTruth.Mark>> marks) {

  /** What has been noticed about an attempt, so that it is reported or counted once. */
  enum Mark {
    LOST_TO_RACE,
    LOST_ORDINARILY,
    ON_DEAD_EXECUTOR,
    STALE,
    /** It registered for two maps, so nobody can say which of them a copy belongs to. */
    AMBIGUOUS
  }

  static ShuffleTruth of(ShuffleRegistered event) {
    return new ShuffleTruth(
        event.shuffle(),
        event.maps(),
        Long.MIN_VALUE,
        Trail.EMPTY,
        LongMap.empty(),
        LongMap.empty(),
        LongMap.empty());
  }

  boolean hasMap(int mapIndex) {
    return mapIndex >= 0 && mapIndex < maps;
  }

  AttemptTruth attempt(long mapId) {
    AttemptTruth attempt = attempts.get(mapId);
    return attempt != null ? attempt : AttemptTruth.unheardOf(mapId);
  }

  boolean voids(AttemptTruth attempt) {
    return attempt.cleared() || attempt.mapId() < firstMapId;
  }

  boolean has(long mapId, Mark mark) {
    Set<Mark> set = marks.get(mapId);
    return set != null && set.contains(mark);
  }

  ShuffleTruth with(Edit edit, AttemptTruth attempt) {
    LongMap<AttemptTruth> now = attempts.put(edit, attempt.mapId(), attempt);
    return new ShuffleTruth(id, maps, firstMapId, clears, now, latest, marks);
  }

  ShuffleTruth withLatest(Edit edit, AttemptTruth attempt) {
    LongMap<AttemptTruth> all = attempts.put(edit, attempt.mapId(), attempt);
    LongMap<Long> now = latest.put(edit, attempt.mapIndex(), attempt.mapId());
    return new ShuffleTruth(id, maps, firstMapId, clears, all, now, marks);
  }

  ShuffleTruth marking(Edit edit, long mapId, UnaryOperator<Set<Mark>> change) {
    Set<Mark> set = change.apply(marks.getOrElse(mapId, HashSet.empty()));
    LongMap<Set<Mark>> now =
        set.isEmpty() ? marks.remove(edit, mapId) : marks.put(edit, mapId, set);
    return new ShuffleTruth(id, maps, firstMapId, clears, attempts, latest, now);
  }

  ShuffleTruth cleared(Edit edit, ShuffleCleared event, long position) {
    LongMap<AttemptTruth> voided = LongMap.empty();
    for (AttemptTruth attempt : attempts.values()) {
      voided = voided.put(edit, attempt.mapId(), attempt.afterClear());
    }
    long first = Math.max(firstMapId, event.firstMapId().getOrElse(firstMapId));
    return new ShuffleTruth(id, maps, first, clears.then(position), voided, LongMap.empty(), marks);
  }
}
