package dev.reshuffle.core.check;

import dev.reshuffle.core.check.ShuffleTruth.Mark;
import dev.reshuffle.core.event.HostRemoved;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRelocated;
import dev.reshuffle.core.event.OutputRepaired;
import dev.reshuffle.core.event.OutputUnregistered;
import dev.reshuffle.core.event.ShuffleCleared;
import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.event.ShuffleRemoved;
import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.internal.collect.Holdings;
import io.vavr.collection.List;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes one event into the truth about outputs, and has each map that it touches judged. */
final class OutputWatch {
  private final Scene scene;
  private final Edit edit;
  private final ClusterTruth cluster;
  private final OutputJudge judge;
  private OutputTruth truth;

  OutputWatch(Scene scene, ClusterTruth cluster, OutputTruth truth) {
    this.scene = scene;
    this.edit = scene.edit();
    this.cluster = cluster;
    this.judge = new OutputJudge(scene, cluster);
    this.truth = truth;
  }

  OutputTruth begin(ShuffleRegistered event) {
    return truth.shuffles().contains(event.shuffle())
        ? truth
        : truth.beginning(edit, ShuffleTruth.of(event));
  }

  OutputTruth register(OutputRegistered event) {
    ShuffleTruth shuffle = truth.shuffles().get(event.shuffle());
    if (shuffle == null || !shuffle.hasMap(event.mapIndex())) {
      return mention(event.shuffle());
    }
    AttemptTruth before = shuffle.attempt(event.mapId());
    AttemptTruth attempt = before.registered(event.mapIndex(), event.executor(), scene.position());
    if (event.mapId() < shuffle.firstMapId()) {
      return judged(shuffle.with(edit, attempt), event.mapIndex());
    }
    countRerun(shuffle, event);
    attempt = withCopy(shuffle, attempt, event.executor(), null);
    return judged(remarked(shuffle, before, attempt).withLatest(edit, attempt), event.mapIndex());
  }

  OutputTruth relocate(OutputRelocated event) {
    ShuffleTruth shuffle = truth.shuffles().get(event.shuffle());
    if (shuffle == null) {
      return mention(event.shuffle());
    }
    AttemptTruth attempt = shuffle.attempt(event.mapId());
    if (shuffle.voids(attempt)) {
      attempt = attempt.mentionedAt(scene.position());
    } else {
      Copy.Receivers receivers =
          event.executor().equals(OutputRelocated.UNKNOWN_PEER)
              ? new Copy.Receivers(cluster, event.from())
              : null;
      attempt =
          withCopy(shuffle, attempt.relocatedAt(scene.position()), event.executor(), receivers);
    }
    return judged(shuffle.with(edit, attempt), attempt.mapIndex());
  }

  /** A repair is no evidence of a copy. It only says whose map it is, where nothing else has. */
  OutputTruth repair(OutputRepaired event) {
    ShuffleTruth shuffle = truth.shuffles().get(event.shuffle());
    if (shuffle == null || !shuffle.hasMap(event.mapIndex())) {
      return mention(event.shuffle());
    }
    AttemptTruth before = shuffle.attempt(event.mapId());
    if (shuffle.voids(before)
        || shuffle.latest().contains(event.mapIndex())
        || cluster.get(event.executor()).outputsDeath() != null) {
      return judged(shuffle, event.mapIndex());
    }
    AttemptTruth attempt = before.registered(event.mapIndex(), before.origin(), scene.position());
    return judged(remarked(shuffle, before, attempt).withLatest(edit, attempt), event.mapIndex());
  }

  OutputTruth unregister(OutputUnregistered event) {
    ShuffleTruth shuffle = truth.shuffles().get(event.shuffle());
    if (shuffle == null || !shuffle.hasMap(event.mapIndex())) {
      return mention(event.shuffle());
    }
    Long latest = shuffle.latest().get(event.mapIndex());
    if (latest != null) {
      Predicate<Copy> failed = copy -> copy.executor().equals(event.executor());
      shuffle = shuffle.with(edit, shuffle.attempt(latest).without(failed));
    }
    return judged(shuffle, event.mapIndex());
  }

  OutputTruth clear(ShuffleCleared event) {
    ShuffleTruth shuffle = truth.shuffles().get(event.shuffle());
    if (shuffle == null) {
      return mention(event.shuffle());
    }
    truth = truth.with(edit, shuffle.cleared(edit, event, scene.position()));
    judgeAll(event.shuffle());
    return truth;
  }

  OutputTruth remove(ShuffleRemoved event) {
    if (truth.shuffles().contains(event.shuffle())) {
      truth = truth.removing(edit, event.shuffle(), new Removal(scene.here(), false));
    }
    return mention(event.shuffle());
  }

  OutputTruth removeExecutor(String executor) {
    List<Holdings.Group> held = truth.holdings().of(executor);
    truth = truth.with(truth.holdings().withoutExecutor(edit, executor));
    voidCopies(held, copy -> copy.executor().equals(executor));
    return truth;
  }

  OutputTruth removeHost(HostRemoved event) {
    List<Holdings.Group> held = cluster.everOn(event.host()).flatMap(truth.holdings()::of);
    voidCopies(held, copy -> copy.host().equals(event.host()));
    return truth;
  }

  OutputTruth revisit(String executor) {
    truth.holdings().of(executor).forEach(group -> judgeMapsOf(group.id(), group.items()));
    return truth;
  }

  /**
   * An event that changes no truth can still make a tracker keep something for a removed shuffle.
   */
  OutputTruth mention(int shuffle) {
    truth = judge.leak(truth, shuffle);
    return truth;
  }

  void sweep() {
    Arrays.stream(truth.shuffles().keys()).forEach(shuffle -> judgeAll((int) shuffle));
    Arrays.stream(truth.removed().keys()).forEach(shuffle -> mention((int) shuffle));
  }

  private void voidCopies(List<Holdings.Group> held, Predicate<Copy> voided) {
    for (Holdings.Group group : held) {
      ShuffleTruth shuffle = truth.shuffle(group.id());
      for (long mapId : group.items()) {
        shuffle = shuffle.with(edit, shuffle.attempt(mapId).without(voided));
      }
      truth = truth.with(edit, shuffle);
    }
    // Only now: two attempts of one map can go together.
    held.forEach(group -> judgeMapsOf(group.id(), group.items()));
  }

  private void judgeAll(int id) {
    judgeMapsOf(id, truth.shuffle(id).attempts().keys());
  }

  private void judgeMapsOf(int id, long[] mapIds) {
    for (long mapId : mapIds) {
      ShuffleTruth shuffle = truth.shuffle(id);
      AttemptTruth attempt = shuffle.attempt(mapId);
      if (attempt.hasIndex()) {
        truth = judge.map(truth, shuffle, attempt.mapIndex());
      }
    }
  }

  private OutputTruth judged(ShuffleTruth shuffle, int mapIndex) {
    truth = truth.with(edit, shuffle);
    if (mapIndex != AttemptTruth.NO_INDEX) {
      truth = judge.map(truth, shuffle, mapIndex);
    }
    return truth;
  }

  /** A copy reported on a dead executor never counts, even if that id returns. */
  private AttemptTruth withCopy(
      ShuffleTruth shuffle,
      AttemptTruth attempt,
      String executor,
      Copy.@Nullable Receivers receivers) {
    ClusterTruth.Member holder = cluster.get(executor);
    if (holder.outputsDeath() != null) {
      return attempt;
    }
    truth = truth.holding(edit, executor, shuffle.id(), attempt.mapId());
    List<Copy> here = holder.here();
    return attempt.with(
        receivers == null ? here : here.map(it -> new Copy(executor, it.host(), receivers)));
  }

  private ShuffleTruth remarked(
      ShuffleTruth shuffle, AttemptTruth before, AttemptTruth registered) {
    if (before.hasIndex() && before.mapIndex() != registered.mapIndex()) {
      return shuffle.marking(edit, before.mapId(), marks -> marks.add(Mark.AMBIGUOUS));
    }
    // After a clear the attempt starts a new life, with faults of its own.
    return before.cleared()
        ? shuffle.marking(edit, before.mapId(), marks -> marks.filter(Mark.AMBIGUOUS::equals))
        : shuffle;
  }

  private void countRerun(ShuffleTruth shuffle, OutputRegistered event) {
    Long earlier = shuffle.latest().get(event.mapIndex());
    if (earlier != null
        && earlier != event.mapId()
        && (shuffle.has(earlier, Mark.LOST_TO_RACE)
            || shuffle.has(earlier, Mark.LOST_ORDINARILY))) {
      truth = truth.with(truth.cost().plusRerun(event.taskMillis().getOrElse(0L)));
    }
  }
}
