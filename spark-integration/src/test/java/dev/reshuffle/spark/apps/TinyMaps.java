package dev.reshuffle.spark.apps;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Notes the CPU time of a job of 20,000 map tasks with one row each. Its argument is its folder.
 */
public final class TinyMaps {
  public static final int MAPS = 20_000;

  private TinyMaps() {}

  public static void main(String[] arguments) {
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf().setAppName("tiny maps"))) {
      Stage stage = new Stage(spark, new File(arguments[0]));
      // A first job loads the classes, and counts as start-up.
      Scenes.total(Scenes.tally(stage, stage.numbers(100)));
      long start = processCpu();
      long writerBefore = writerCpu();
      int total = Scenes.total(Scenes.tally(stage, stage.numbers(MAPS)));
      stage.note("job", TimeUnit.NANOSECONDS.toMillis(processCpu() - start));
      stage.note("start", TimeUnit.NANOSECONDS.toMillis(start));
      stage.note("writer", TimeUnit.NANOSECONDS.toMillis(writerCpu() - writerBefore));
      stage.note("total", total);
    }
  }

  private static long processCpu() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }

  private static long writerCpu() {
    var threads = ManagementFactory.getThreadMXBean();
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("reshuffle-writer"))
        .mapToLong(thread -> threads.getThreadCpuTime(thread.getId()))
        .sum();
  }
}
