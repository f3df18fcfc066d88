package dev.reshuffle.spark.apps;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.storage.BlockManagerMaster;
import org.apache.spark.storage.RDDBlockId;

/** A driver's own state as lines of text, read without any of the plugin's code. */
public final class DriverState {
  private static final int MOST_PARTITIONS = 6;

  private DriverState() {}

  /** The shuffles, their outputs, and the blocks of the RDDs with ids below {@code rdds}. */
  public static NavigableSet<String> of(
      MapOutputTrackerMaster tracker, BlockManagerMaster master, int rdds) {
    NavigableSet<String> lines = new TreeSet<>();
    for (var entry : list(tracker.shuffleStatuses())) {
      int shuffle = (Integer) entry._1();
      MapStatus[] statuses = entry._2().mapStatuses();
      lines.add(shuffle(shuffle, statuses.length));
      for (int index = 0; index < statuses.length; index++) {
        MapStatus status = statuses[index];
        if (status != null) {
          lines.add(output(shuffle, index, status.mapId(), status.location().executorId()));
        }
      }
    }
    for (int rdd = 0; rdd < rdds; rdd++) {
      for (int partition = 0; partition < MOST_PARTITIONS; partition++) {
        addBlock(lines, master, new RDDBlockId(rdd, partition));
      }
    }
    return lines;
  }

  public static String shuffle(int shuffle, int maps) {
    return "shuffle " + shuffle + " has " + maps + " maps";
  }

  public static String output(int shuffle, int mapIndex, long mapId, String executor) {
    return "output " + shuffle + "/" + mapIndex + " is attempt " + mapId + " on " + executor;
  }

  public static String replica(int rdd, int partition, String executor) {
    return "block " + rdd + "/" + partition + " is on " + executor;
  }

  public static String seal(int rdd, int partition, long checksum) {
    return "block " + rdd + "/" + partition + " is sealed with " + checksum;
  }

  public static <T> List<T> list(scala.collection.Iterable<T> items) {
    return drain(items.iterator());
  }

  public static <T> List<T> drain(scala.collection.Iterator<T> items) {
    List<T> all = new ArrayList<>();
    while (items.hasNext()) {
      all.add(items.next());
    }
    return all;
  }

  private static void addBlock(
      NavigableSet<String> lines, BlockManagerMaster master, RDDBlockId id) {
    for (Object at : list((scala.collection.Iterable<?>) ask(master, "getLocations", id).get())) {
      lines.add(replica(id.rddId(), id.splitIndex(), ((BlockManagerId) at).executorId()));
    }
    ask(master, "getSealedChecksum", id)
        .map(seal -> (scala.Option<?>) seal)
        .filter(scala.Option::isDefined)
        .ifPresent(seal -> lines.add(seal(id.rddId(), id.splitIndex(), (Long) seal.get())));
  }

  /** By reflection: the result's type, and whether the method exists, vary with the release. */
  private static Optional<Object> ask(BlockManagerMaster master, String question, BlockId block) {
    Optional<Method> method =
        Arrays.stream(BlockManagerMaster.class.getMethods())
            .filter(it -> it.getName().equals(question))
            .filter(it -> it.getParameterTypes()[0] == BlockId.class)
            .findAny();
    try {
      return method.isEmpty() ? Optional.empty() : Optional.of(method.get().invoke(master, block));
    } catch (IllegalAccessException | InvocationTargetException e) {
      throw new LinkageError(question, e);
    }
  }
}
