package dev.reshuffle.cli.explore;

import dev.reshuffle.cli.options.Exit;
import dev.reshuffle.cli.options.RulesOptions;
import dev.reshuffle.scenarios.internal.file.Expectation.Assessment;
import dev.reshuffle.scenarios.internal.file.Scenario;
import dev.reshuffle.scenarios.internal.survey.Bounds;
import dev.reshuffle.scenarios.internal.survey.FailingPart;
import io.vavr.collection.List;
import java.nio.file.Path;
import java.util.Comparator;

/**
 * A scenario file, explored.
 *
 * @param assessments how each of its expectations fared
 * @param rulesChosen whether the user named the rules to show
 */
record ScenarioRun(
    Path file,
    Scenario scenario,
    Explored explored,
    List<Assessment> assessments,
    boolean rulesChosen) {
  static ScenarioRun of(Path file, RulesOptions options, Bounds bounds) {
    Scenario scenario = Scenario.read(file);
    Explored explored =
        Explored.ofScenario(scenario.history(), options.over(scenario.rules()), bounds);
    List<Assessment> assessments =
        scenario.expectations().map(expected -> expected.assess(scenario.history(), bounds));
    assessments.forEach(it -> explored.surveys().remember(it.survey()));
    return new ScenarioRun(file, scenario, explored, assessments, options.isGiven());
  }

  /** Whether one set of rules is the subject, rather than the expectations. */
  boolean isAboutItsRules() {
    return rulesChosen || assessments.isEmpty();
  }

  /** One for each kind: from a broken expectation if any is, else under the newest plain preset. */
  List<FailingPart> failures() {
    if (isAboutItsRules()) {
      return explored.survey().commonestFailures();
    }
    return assessments
        .sorted(
            Comparator.comparing((Assessment it) -> it.objections().isEmpty())
                .thenComparing(it -> it.survey().rules().overrides().nonEmpty())
                .thenComparing(it -> it.survey().rules().preset(), Comparator.reverseOrder()))
        .flatMap(it -> it.survey().commonestFailures())
        .distinctBy(failure -> failure.finding().kind());
  }

  int status() {
    if (assessments.isEmpty()) {
      return explored.status();
    }
    if (assessments.exists(it -> it.objections().nonEmpty())) {
      return Exit.FOUND;
    }
    return assessments.forAll(Assessment::holds) ? Exit.OK : Exit.INCOMPLETE;
  }
}
