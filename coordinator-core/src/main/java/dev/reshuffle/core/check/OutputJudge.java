package dev.reshuffle.core.check;

import dev.reshuffle.core.check.ShuffleTruth.Mark;
import dev.reshuffle.core.query.MapOutput;
import io.vavr.collection.List;
import io.vavr.collection.Set;
import java.util.function.UnaryOperator;

/** Holds the state against the truth about outputs, and marks in the truth what it reports. */
record OutputJudge(Scene scene, ClusterTruth cluster) {

  OutputTruth map(OutputTruth truth, ShuffleTruth shuffle, int mapIndex) {
    MapOutput served = scene.state().output(shuffle.id(), mapIndex).getOrNull();
    Long latest = shuffle.latest().get(mapIndex);
    OutputTruth judged = served == null ? truth : location(truth, shuffle, served);
    if (latest == null) {
      return judged;
    }
    Subject.Output output = new Subject.Output(shuffle.id(), mapIndex, latest);
    return served != null && served.mapId() == latest
        ? withoutOrdinaryLoss(judged, output)
        : loss(judged, shuffle.attempt(latest), output);
  }

  OutputTruth leak(OutputTruth truth, int shuffle) {
    Removal removal = truth.removed().get(shuffle);
    if (removal == null || removal.leaked() || !scene.state().holdsShuffle(shuffle)) {
      return truth;
    }
    scene.report(FindingKind.LEAK, new Subject.Shuffle(shuffle), removal.trail(), List.empty());
    return truth.removing(scene.edit(), shuffle, new Removal(removal.trail(), true));
  }

  private OutputTruth location(OutputTruth truth, ShuffleTruth shuffle, MapOutput served) {
    AttemptTruth attempt = shuffle.attempt(served.mapId());
    if (attempt.hasCopyOn(served.executor())) {
      // A copy is only kept while it is valid and its executor lives.
      return truth;
    }
    // The state believes in a copy that is none, so that executor's removal will touch this map.
    OutputTruth judged =
        truth.holding(scene.edit(), served.executor(), shuffle.id(), served.mapId());
    Subject.Output output = new Subject.Output(shuffle.id(), served.mapIndex(), served.mapId());
    List<String> where = List.of(served.executor());
    Trail death = cluster.get(served.executor()).outputsDeath();
    if (death != null && !has(judged, output, Mark.ON_DEAD_EXECUTOR)) {
      scene.report(FindingKind.DEAD_LOCATION, output, attempt.trail().and(death), where);
      judged = marking(judged, output, marks -> marks.add(Mark.ON_DEAD_EXECUTOR));
    }
    if (shuffle.voids(attempt) && !has(judged, output, Mark.STALE)) {
      scene.report(FindingKind.STALE_OUTPUT, output, attempt.trail().and(shuffle.clears()), where);
      judged = marking(judged, output, marks -> marks.add(Mark.STALE));
    }
    return judged;
  }

  private OutputTruth loss(OutputTruth truth, AttemptTruth attempt, Subject.Output output) {
    if (has(truth, output, Mark.LOST_TO_RACE) || has(truth, output, Mark.AMBIGUOUS)) {
      return truth;
    }
    List<Copy> survivors = attempt.survivors(cluster);
    if (survivors.isEmpty()) {
      return has(truth, output, Mark.LOST_ORDINARILY)
          ? truth
          : marking(truth, output, marks -> marks.add(Mark.LOST_ORDINARILY))
              .with(truth.cost().plusOrdinary(1));
    }
    List<String> holders = survivors.filter(copy -> copy.receivers() == null).map(Copy::executor);
    scene.report(FindingKind.LOST_OUTPUT, output, attempt.trail(), holders, holders.isEmpty());
    OutputTruth judged = withoutOrdinaryLoss(truth, output);
    return marking(judged, output, marks -> marks.add(Mark.LOST_TO_RACE))
        .with(judged.cost().plusRace());
  }

  /** A late relocation has shown that an output did not die with its executor after all. */
  private OutputTruth withoutOrdinaryLoss(OutputTruth truth, Subject.Output output) {
    return has(truth, output, Mark.LOST_ORDINARILY)
        ? marking(truth, output, marks -> marks.remove(Mark.LOST_ORDINARILY))
            .with(truth.cost().plusOrdinary(-1))
        : truth;
  }

  private static boolean has(OutputTruth truth, Subject.Output output, Mark mark) {
    return truth.shuffle(output.shuffle()).has(output.mapId(), mark);
  }

  private OutputTruth marking(
      OutputTruth truth, Subject.Output output, UnaryOperator<Set<Mark>> change) {
    ShuffleTruth shuffle = truth.shuffle(output.shuffle());
    return truth.with(scene.edit(), shuffle.marking(scene.edit(), output.mapId(), change));
  }
}
