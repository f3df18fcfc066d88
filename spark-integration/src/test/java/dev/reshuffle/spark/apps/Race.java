package dev.reshuffle.spark.apps;

import java.io.File;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.scheduler.CompletionEvent;
import org.apache.spark.scheduler.ExecutorDecommissionInfo;
import org.apache.spark.scheduler.ExecutorLost;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.LongAccumulator;

/**
 * Forces the relocation race: the scheduler's loop is held while an executor finishes its maps,
 * hands their outputs to its peers and leaves. Each run of a map is noted as "index executor".
 */
public final class Race {
  public static final int MAPS = 9;

  private static final CompletableFuture<Void> HELD = new CompletableFuture<>();
  private static final CompletableFuture<Void> RELEASED = new CompletableFuture<>();

  private Race() {}

  /** The scheduler merges a task's accumulators on its loop, before it registers the output. */
  private static final class Gate extends LongAccumulator {
    @Override
    public LongAccumulator copy() {
      return new Gate();
    }

    @Override
    public void merge(AccumulatorV2<Long, Long> other) {
      if (Thread.currentThread().getName().startsWith("dag-scheduler")) {
        HELD.complete(null);
        RELEASED.join();
      }
    }
  }

  static void play(Stage stage) {
    File folder = stage.folder();
    Gate gate = new Gate();
    stage.spark().sc().register(gate);
    JavaPairRDD<Integer, Integer> tally =
        Scenes.tally(
            stage,
            stage
                .numbers(MAPS)
                .map(
                    index -> {
                      gate.add(1);
                      Stage.note(folder, "race.runs", index + " " + SparkEnv.get().executorId());
                      return index;
                    }));
    BooleanSupplier mapsRegistered = stage.startMaps(tally);
    try {
      Stage.await(
          "the maps", () -> HELD.isDone() && queued(stage, CompletionEvent.class) >= MAPS - 1);
      String victim = Stage.notes(folder, "race.runs").get(0).replaceAll(".* ", "");
      stage.note("race.victim", victim);
      ((CoarseGrainedSchedulerBackend) stage.spark().sc().schedulerBackend())
          .decommissionExecutor(
              victim, new ExecutorDecommissionInfo("test", scala.Option.empty()), true, false);
      Stage.await("the executor to leave", () -> queued(stage, ExecutorLost.class) > 0);
    } finally {
      RELEASED.complete(null);
    }
    Stage.await("the registrations", mapsRegistered);
    stage.note("race", Scenes.total(tally));
  }

  private static long queued(Stage stage, Class<?> type) {
    var loop = stage.spark().sc().dagScheduler().eventProcessLoop();
    return loop.org$apache$spark$util$EventLoop$$eventQueue().stream()
        .filter(type::isInstance)
        .count();
  }
}
