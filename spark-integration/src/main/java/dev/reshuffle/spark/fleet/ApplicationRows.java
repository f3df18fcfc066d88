package dev.reshuffle.spark.fleet;

import dev.reshuffle.core.check.Finding;
import dev.reshuffle.core.check.Subject;
import dev.reshuffle.core.check.Verdict;
import dev.reshuffle.core.event.EvidenceMissing;
import io.vavr.collection.List;
import java.util.EnumMap;
import java.util.Map;
import org.apache.spark.sql.Row;

/**
 * Makes the rows of one application.
 *
 * @param application its id, or the path of a log that names none
 * @param files its logs
 * @param warnings what reading them had to say
 */
record ApplicationRows(String application, List<String> files, List<String> warnings) {
  /** One row for the application, and one for each finding. */
  List<Row> of(Verdict verdict) {
    Map<Column, Object> cells = aboutApplication();
    cells.put(Column.RULES, verdict.rules().toString());
    cells.put(
        Column.UNCHECKED, array(verdict.unchecked().map(EvidenceMissing::subject).distinct()));
    cells.put(Column.EVENTS, verdict.events());
    cells.put(Column.FINDINGS, verdict.findings().size());
    cells.put(Column.LOST_TO_RACES, verdict.cost().lostToRaces());
    cells.put(Column.LOST_ORDINARILY, verdict.cost().lostOrdinarily());
    cells.put(Column.RERUNS, verdict.cost().reruns());
    cells.put(Column.RERUN_MILLIS, verdict.cost().rerunMillis());
    return verdict.findings().map(finding -> of(finding, verdict)).prepend(Column.row(cells));
  }

  /** The only row of an application that could not be checked. */
  Row ofError(String error) {
    Map<Column, Object> cells = aboutApplication();
    cells.put(Column.ERROR, error);
    return Column.row(cells);
  }

  private Row of(Finding finding, Verdict verdict) {
    Map<Column, Object> cells = start("finding");
    cells.put(Column.RULES, verdict.rules().toString());
    cells.put(Column.KIND, finding.kind().label());
    cells.put(Column.AT, finding.at());
    cells.put(Column.CAUSES, finding.causes().toJavaArray(Long[]::new));
    cells.put(Column.EXECUTORS, array(finding.executors()));
    cells.put(Column.PROBABLE, finding.probable());
    cells.put(Column.REPAIRED, finding.repaired());
    if (finding.subject() instanceof Subject.Output output) {
      cells.put(Column.SHUFFLE, output.shuffle());
      cells.put(Column.MAP_INDEX, output.mapIndex());
      cells.put(Column.MAP_ID, output.mapId());
    } else if (finding.subject() instanceof Subject.Block block) {
      cells.put(Column.RDD, block.rdd());
      cells.put(Column.PARTITION, block.partition());
    } else if (finding.subject() instanceof Subject.Shuffle shuffle) {
      cells.put(Column.SHUFFLE, shuffle.shuffle());
    }
    return Column.row(cells);
  }

  private Map<Column, Object> aboutApplication() {
    Map<Column, Object> cells = start("application");
    cells.put(Column.FILES, array(files));
    cells.put(Column.WARNINGS, array(warnings));
    return cells;
  }

  private Map<Column, Object> start(String record) {
    return new EnumMap<>(Map.of(Column.RECORD, record, Column.APPLICATION, application));
  }

  private static String[] array(List<String> texts) {
    return texts.toJavaArray(String[]::new);
  }
}
