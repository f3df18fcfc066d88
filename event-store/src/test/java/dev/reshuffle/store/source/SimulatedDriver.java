package dev.reshuffle.store.source;

import dev.reshuffle.core.Fold;
import dev.reshuffle.core.State;
import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.ExecutorDecommissioning;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.HistoryStarted;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRelocated;
import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.rules.Preset;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.core.rules.Switch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * A driver whose scheduler loop lags at random while executors are decommissioned. It writes its
 * logs as Spark does, and records the order in which things truly reached its tracker.
 */
final class SimulatedDriver {
  private static final int MAPS = 4;
  private static final int EXECUTORS = 4;

  private record Copy(int shuffle, int mapIndex, long mapId, int holder) {}

  final Run logs;
  final Reading truth = new Reading();

  private final Random random;
  private final Rules rules;
  private final Fold tracker;
  private final Deque<Runnable> loop = new ArrayDeque<>();
  private final List<Integer> staying = new ArrayList<>();
  private final List<Integer> leaving = new ArrayList<>();
  private final List<Copy> copies = new ArrayList<>();
  private int shuffle = -1;
  private int finished = MAPS;

  SimulatedDriver(Preset preset, long seed) {
    random = new Random(seed);
    rules = Rules.of(preset);
    tracker = new Fold(rules, State.EMPTY);
    logs = new Run(preset.label());
    happens(new HistoryStarted(rules));
    for (int executor = 0; executor < EXECUTORS; executor++) {
      happens(new ExecutorRegistered("" + executor, "h" + executor));
      staying.add(executor);
    }
    for (int step = 0; step < 80; step++) {
      switch (random.nextInt(12)) {
        case 0, 1, 2 -> work();
        case 3, 4, 5 -> Optional.ofNullable(loop.poll()).ifPresent(Runnable::run);
        case 6 -> giveNotice();
        case 7 -> exit();
        default -> migrate();
      }
    }
    loop.forEach(Runnable::run);
  }

  private void work() {
    if (finished < MAPS) {
      Copy output = new Copy(shuffle, finished, (long) shuffle * MAPS + finished, any(staying));
      finished++;
      copies.add(output);
      logs.finishes(output.mapId, output.mapIndex, output.holder);
      loop.add(() -> register(output));
    } else if (loop.isEmpty()) {
      shuffle++;
      finished = 0;
      logs.shuffle(shuffle, shuffle).stage(shuffle, 0, shuffle, MAPS, MAPS);
      happens(new ShuffleRegistered(shuffle, MAPS, 2));
    }
  }

  private void register(Copy output) {
    logs.loopTakes(output.mapId);
    happens(
        new OutputRegistered(output.shuffle, output.mapIndex, output.mapId, "" + output.holder));
    if (output.mapIndex == MAPS - 1) {
      logs.stageSucceeds();
    }
  }

  private void giveNotice() {
    if (staying.size() > 1) {
      Integer victim = any(staying);
      staying.remove(victim);
      leaving.add(victim);
      logs.notice(victim);
      happens(new ExecutorDecommissioning("" + victim));
    }
  }

  private void exit() {
    if (!leaving.isEmpty()) {
      int victim = leaving.remove(random.nextInt(leaving.size()));
      logs.exits(victim);
      loop.add(
          () -> {
            logs.filesLost(victim);
            happens(new ExecutorRemoved("" + victim));
          });
    }
  }

  /** A report can still be on its way when its sender has gone. */
  private void migrate() {
    List<Copy> movable = copies.stream().filter(it -> !staying.contains(it.holder)).toList();
    if (movable.isEmpty()) {
      return;
    }
    Copy sent = any(movable);
    int peer = any(staying);
    copies.set(copies.indexOf(sent), new Copy(sent.shuffle, sent.mapIndex, sent.mapId, peer));
    boolean wasLive = tracker.state().output(sent.shuffle, sent.mapIndex).isDefined();
    happens(new OutputRelocated(sent.shuffle, sent.mapId, "" + peer));
    if (tracker
        .state()
        .output(sent.shuffle, sent.mapIndex)
        .exists(it -> it.executor().equals("" + peer))) {
      (wasLive ? logs.moved(sent.mapId, peer) : logs.recovered(sent.mapId, peer))
          .reported(sent.shuffle, sent.mapId, peer);
    } else {
      boolean buffers = rules.has(Switch.BUFFER_RACING_MIGRATIONS);
      (buffers ? logs.buffered(sent.mapId, peer) : logs.dropped(sent.mapId))
          .reported(sent.shuffle, sent.mapId, peer);
    }
  }

  private void happens(Event event) {
    tracker.apply(event);
    truth.entries.add(Entry.of(event));
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
