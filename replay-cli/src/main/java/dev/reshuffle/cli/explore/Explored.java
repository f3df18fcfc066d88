package dev.reshuffle.cli.explore;

import dev.reshuffle.cli.options.Exit;
import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.scenarios.internal.survey.Bounds;
import dev.reshuffle.scenarios.internal.survey.Part;
import dev.reshuffle.scenarios.internal.survey.Recording;
import dev.reshuffle.scenarios.internal.survey.Survey;
import dev.reshuffle.scenarios.internal.survey.Surveys;
import io.vavr.collection.List;

/**
 * A history that is being explored.
 *
 * @param surveys what its orders do under any rules
 * @param rules the rules that were asked about
 */
record Explored(Explored.Form form, Recording recording, Surveys surveys, Rules rules) {
  /** Whether the listed order is one that really occurred, and how the history is divided. */
  enum Form {
    SCENARIO,
    HISTORY,
    BY_SUBJECT
  }

  static Explored ofScenario(List<Entry> history, Rules rules, Bounds bounds) {
    return new Explored(
        Form.SCENARIO,
        Recording.of(history),
        new Surveys(List.of(Part.of(history)), bounds),
        rules);
  }

  Survey survey() {
    return surveys.under(rules);
  }

  int status() {
    if (survey().kinds().nonEmpty()) {
      return Exit.FOUND;
    }
    return survey().complete() ? Exit.OK : Exit.INCOMPLETE;
  }
}
