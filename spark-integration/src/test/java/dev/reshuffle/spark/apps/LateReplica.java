package dev.reshuffle.spark.apps;

import java.io.File;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;

/** Lets a slow task store other content for a block after a checkpoint has sealed it. */
final class LateReplica {
  private LateReplica() {}

  static void play(Stage stage) {
    File folder = stage.folder();
    JavaRDD<Long> attempt =
        stage
            .numbers(1)
            .mapPartitions(
                unused -> {
                  if (Stage.notes(folder, "slow.started").isEmpty()) {
                    Stage.note(folder, "slow.started", true);
                    Stage.await("the seal", () -> !Stage.notes(folder, "sealed").isEmpty());
                  }
                  return List.of(TaskContext.get().taskAttemptId()).iterator();
                })
            .persist(StorageLevel.MEMORY_AND_DISK_SER());
    stage.keep(attempt).rdd().localCheckpoint();

    CompletableFuture<?> slowJob = CompletableFuture.runAsync(attempt::count);
    Stage.await("the slow task", () -> !Stage.notes(folder, "slow.started").isEmpty());
    stage.note("late-replica", attempt.collect());
    stage.note("sealed", true);
    // Its block is evicted from under it, so it may fail.
    Stage.await("the slow job", slowJob::isDone);
    stage.note("late-replica", attempt.collect());
  }
}
