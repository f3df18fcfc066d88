package dev.reshuffle.scenarios.internal.file;

import dev.reshuffle.scenarios.internal.survey.Bounds;
import dev.reshuffle.scenarios.internal.survey.FailingPart;
import dev.reshuffle.scenarios.internal.survey.Part;
import dev.reshuffle.scenarios.internal.survey.Recording;
import dev.reshuffle.scenarios.internal.survey.Surveys;
import io.vavr.collection.List;

/** Turns failing orders into a scenario that keeps them. */
public final class Reproducer {
  private Reproducer() {}

  /**
   * A scenario of the events up to each failure's finding, with their causal order. It expects what
   * the presets and the failures' rules make of it now.
   */
  public static Scenario of(
      String about, Recording recording, List<FailingPart> failures, Bounds bounds) {
    int[] positions =
        failures
            .flatMap(it -> it.start().map(it.part().positions()::get))
            .toJavaStream()
            .mapToInt(it -> it)
            .distinct()
            .sorted()
            .toArray();
    Part part = recording.part(positions);
    Surveys surveys = new Surveys(List.of(part), bounds);
    List<Expectation> expectations =
        surveys
            .underPresets()
            .appendAll(failures.map(failure -> surveys.under(failure.rules())))
            .filter(survey -> survey.complete() || !survey.kinds().isEmpty())
            .map(survey -> new Expectation(survey.rules(), survey.kinds()))
            .distinct();
    return new Scenario(about, part.history().toList(), expectations);
  }
}
