package dev.reshuffle.spark.apps;

import java.io.File;
import java.util.Arrays;
import org.apache.commons.io.FileUtils;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.scheduler.MapStatus;

/** Deletes one map output from under an executor, which lives on and runs more maps. */
final class FailedFetch {
  private FailedFetch() {}

  static void play(Stage stage) {
    JavaPairRDD<Integer, Integer> tally = Scenes.tally(stage, stage.numbers(6));
    Stage.await("the maps", stage.startMaps(tally));
    int shuffle = Stage.dependencyOf(tally).shuffleId();
    MapStatus output = outputsOf(stage, tally)[0];
    String victim = output.location().executorId();
    stage.note("failed-fetch.victim", victim);
    String name = "shuffle_" + shuffle + "_" + output.mapId() + "_0.index";
    FileUtils.listFiles(new File(System.getenv("SPARK_LOCAL_DIRS")), new String[] {"index"}, true)
        .stream()
        .filter(file -> file.getName().equals(name))
        .forEach(FileUtils::deleteQuietly);

    stage.note("failed-fetch", Scenes.total(tally));
    stage.awaitBlockManagers(3);
    Stage.await("a new output on " + victim, () -> runsACachedMap(stage, victim));
  }

  private static boolean runsACachedMap(Stage stage, String executor) {
    JavaPairRDD<Integer, Integer> tally = Scenes.tally(stage, stage.keep(stage.numbers(3).cache()));
    Stage.await("the maps", stage.startMaps(tally));
    return Arrays.stream(outputsOf(stage, tally))
        .anyMatch(output -> output.location().executorId().equals(executor));
  }

  private static MapStatus[] outputsOf(Stage stage, JavaPairRDD<?, ?> shuffled) {
    int shuffle = Stage.dependencyOf(shuffled).shuffleId();
    return stage.tracker().shuffleStatuses().apply(shuffle).mapStatuses();
  }
}
