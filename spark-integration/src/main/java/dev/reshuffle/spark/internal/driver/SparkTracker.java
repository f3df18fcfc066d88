package dev.reshuffle.spark.internal.driver;

import dev.reshuffle.core.query.MapOutput;
import io.vavr.collection.List;
import io.vavr.control.Option;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.ShuffleStatus;
import org.apache.spark.storage.BlockManagerId;
import scala.Tuple2;

/** Spark's map output tracker. The caller keeps other threads from changing it meanwhile. */
public final class SparkTracker {
  private final MapOutputTrackerMaster master;

  /** A view of the given tracker. */
  public SparkTracker(MapOutputTrackerMaster master) {
    this.master = master;
  }

  /** One shuffle, if it is registered. */
  public Option<TrackedShuffle> shuffle(int id) {
    return Scala.option(master.shuffleStatuses().get(id), ShuffleStatus.class)
        .map(status -> new TrackedShuffle(id, status));
  }

  /** The registered shuffles, by id. */
  public List<TrackedShuffle> shuffles() {
    return Scala.list(master.shuffleStatuses(), Tuple2.class)
        .map(entry -> new TrackedShuffle((Integer) entry._1(), (ShuffleStatus) entry._2()))
        .sortBy(TrackedShuffle::id);
  }

  /** The executor that an attempt is served from, if the tracker can find it by its id. */
  public Option<String> locate(int shuffle, long mapId) {
    return Scala.option(master.getMapOutputLocation(shuffle, mapId), BlockManagerId.class)
        .map(BlockManagerId::executorId);
  }

  /** Every available output, by shuffle and map index. */
  public List<MapOutput> outputs() {
    return shuffles().flatMap(TrackedShuffle::outputs);
  }
}
