package dev.reshuffle.spark.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.spark.apps.TinyMaps;
import io.vavr.collection.List;
import java.time.Duration;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;

/**
 * Times {@link TinyMaps} in fresh drivers, with and without the plugin, in pairs whose order
 * alternates. No build runs it: spark-integration/measure-overhead does.
 */
class OverheadBenchmark {
  private static final Duration BUDGET = Duration.ofSeconds(Long.getLong("seconds", 200));

  private record Timing(long start, long job, long writerCpu) {}

  private record Pair(Timing bare, Timing recorded) {
    double overhead() {
      return 100.0 * (recorded.job() - bare.job()) / bare.job();
    }
  }

  @Test
  void measure() throws Exception {
    SparkHome.SPARK_4_3.path();
    long began = System.nanoTime();
    List<Pair> pairs = List.empty();
    do {
      boolean recordedFirst = pairs.size() % 2 == 1;
      Timing first = time(recordedFirst);
      Timing second = time(!recordedFirst);
      Pair pair = recordedFirst ? new Pair(second, first) : new Pair(first, second);
      pairs = pairs.append(pair);
      System.out.printf(
          "pair %d: %d ms without, %d ms with the plugin (%+.1f%%)%n",
          pairs.size(), pair.bare().job(), pair.recorded().job(), pair.overhead());
    } while ((System.nanoTime() - began) / pairs.size() * (pairs.size() + 1) < BUDGET.toNanos());
    report(pairs);
  }

  private static Timing time(boolean recorded) throws Exception {
    Submit submit =
        new Submit(SparkHome.SPARK_4_3, "overhead")
            // A driver's usual JVM, and no line in its log for each task.
            .conf("spark.driver.extraJavaOptions", "")
            .conf("spark.log.level", "WARN")
            .conf("spark.reshuffle.repair", Boolean.getBoolean("repair"));
    Run run = (recorded ? submit.withPlugin() : submit).application(TinyMaps.class);
    assertThat(run.note("total")).isEqualTo(String.valueOf(TinyMaps.MAPS));
    if (recorded) {
      assertThat(run.warnings()).isEmpty();
      assertThat(run.log().events(OutputRegistered.class).size()).isGreaterThan(TinyMaps.MAPS);
    }
    return new Timing(
        Long.parseLong(run.note("start")),
        Long.parseLong(run.note("job")),
        Long.parseLong(run.note("writer")));
  }

  private static void report(List<Pair> pairs) {
    List<Double> overheads = pairs.map(Pair::overhead);
    double mean = overheads.average().get();
    double squares = overheads.map(it -> (it - mean) * (it - mean)).sum().doubleValue();
    System.out.printf(
        "job of %d maps: %.0f ms without the plugin; overhead %+.1f%%, standard error %.1f, in %d pairs%n",
        TinyMaps.MAPS,
        mean(pairs, it -> it.bare().job()),
        mean,
        Math.sqrt(squares / (pairs.size() - 1) / pairs.size()),
        pairs.size());
    System.out.printf(
        "CPU of the plugin's thread during the job: %.0f ms%n",
        mean(pairs, it -> it.recorded().writerCpu()));
    System.out.printf(
        "start-up and a first small job: %.0f ms without the plugin, %.0f ms with it%n",
        mean(pairs, it -> it.bare().start()), mean(pairs, it -> it.recorded().start()));
  }

  private static double mean(List<Pair> pairs, ToLongFunction<Pair> figure) {
    return pairs.map(figure::applyAsLong).average().get();
  }
}
