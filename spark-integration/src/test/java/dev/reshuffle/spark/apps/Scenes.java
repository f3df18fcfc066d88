package dev.reshuffle.spark.apps;

import java.io.File;
import java.util.List;
import java.util.NavigableSet;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** A Spark application that plays the named scenes in turn. Its first argument is its folder. */
public final class Scenes {
  /** From this id on, a shuffle only marks the place in the log where the state was written. */
  public static final int FIRST_MARKER = 1_000_000;

  private Scenes() {}

  public static void main(String[] arguments) {
    SparkConf conf = new SparkConf().setAppName("scenes");
    // It is not stopped: the recording has to end well from Spark's shutdown hook too.
    Stage stage = new Stage(new JavaSparkContext(conf), new File(arguments[0]));
    if (!stage.spark().isLocal()) {
      stage.awaitBlockManagers(3);
    }
    int status = 1;
    try {
      for (String scene : List.of(arguments).subList(1, arguments.length)) {
        play(scene, stage);
        writeState(stage, scene);
      }
      status = 0;
    } catch (RuntimeException | LinkageError e) {
      org.slf4j.LoggerFactory.getLogger(Scenes.class).error("A scene failed", e);
    } finally {
      System.exit(status);
    }
  }

  private static void play(String scene, Stage stage) {
    switch (scene) {
      case "count" -> stage.note("count", total(tally(stage, stage.numbers(4))));
      case "persist-again" -> persistAgain(stage);
      case "failed-fetch" -> FailedFetch.play(stage);
      case "race" -> Race.play(stage);
      case "late-replica" -> LateReplica.play(stage);
      default -> throw new IllegalArgumentException(scene);
    }
  }

  /** A shuffle that counts the numbers, in three reducers that each get a block from each map. */
  static JavaPairRDD<Integer, Integer> tally(Stage stage, JavaRDD<Integer> numbers) {
    return stage.keep(
        numbers
            .flatMapToPair(number -> List.of(one(0), one(1), one(2)).iterator())
            .reduceByKey(Integer::sum, 3));
  }

  /** How many numbers were counted. */
  static int total(JavaPairRDD<Integer, Integer> tally) {
    return tally.values().reduce(Integer::sum) / 3;
  }

  private static Tuple2<Integer, Integer> one(int key) {
    return new Tuple2<>(key, 1);
  }

  private static void persistAgain(Stage stage) {
    JavaRDD<Integer> numbers = stage.keep(stage.numbers(4));
    numbers.persist(StorageLevel.MEMORY_ONLY()).count();
    numbers.unpersist(true);
    numbers.persist(StorageLevel.DISK_ONLY()).count();
  }

  /** Notes the driver's state at a moment that a marker in the log shows, when nothing moves. */
  private static void writeState(Stage stage, String scene) {
    NavigableSet<String> before;
    int marker;
    do {
      before = state(stage);
      marker = FIRST_MARKER + stage.spark().sc().newShuffleId();
      stage.tracker().registerShuffle(marker, 0, 0);
      stage.tracker().unregisterShuffle(marker);
    } while (!before.equals(state(stage)));
    stage.note(scene + ".marker", marker);
    before.forEach(line -> stage.note(scene + ".state", line));
  }

  private static NavigableSet<String> state(Stage stage) {
    return DriverState.of(
        stage.tracker(),
        stage.spark().env().blockManager().master(),
        stage.spark().sc().newRddId());
  }
}
