package dev.reshuffle.core.internal.shuffles;

import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.internal.collect.LongMap;
import org.jspecify.annotations.Nullable;

/**
 * One registered shuffle. Its memory follows the outputs that it has, not the maps it declared.
 *
 * @param waiting by mapId
 */
record Shuffle(
    ShuffleRegistered declared, OutputTable outputs, LongMap<Waiting> waiting, Cleared cleared) {

  static Shuffle empty(ShuffleRegistered declared) {
    return new Shuffle(declared, OutputTable.EMPTY, LongMap.empty(), Cleared.NOTHING);
  }

  int id() {
    return declared.shuffle();
  }

  boolean hasMap(int mapIndex) {
    return mapIndex >= 0 && mapIndex < declared.maps();
  }

  @Nullable Output outputAt(int mapIndex) {
    return outputs.byIndex().get(mapIndex);
  }

  Waiting waitingFor(long mapId) {
    return waiting.getOrElse(mapId, Waiting.NOTHING);
  }

  Shuffle withOutput(Edit edit, Output output) {
    return new Shuffle(declared, outputs.put(edit, output), waiting, cleared);
  }

  /** With an attempt that has just registered, so that it neither waits nor is void. */
  Shuffle withRegistered(Edit edit, Output output) {
    return new Shuffle(
        declared,
        outputs.put(edit, output),
        waiting.remove(edit, output.mapId()),
        cleared.remove(edit, output.mapId()));
  }

  Shuffle untrack(Edit edit, long mapId) {
    return new Shuffle(declared, outputs.untrack(edit, mapId), waiting, cleared);
  }

  Shuffle withWaiting(Edit edit, long mapId, Waiting now) {
    return new Shuffle(
        declared,
        outputs,
        now.equals(Waiting.NOTHING) ? waiting.remove(edit, mapId) : waiting.put(edit, mapId, now),
        cleared);
  }
}
