package dev.reshuffle.spark.internal.record;

import java.net.URI;
import java.nio.file.Path;
import org.apache.spark.SparkConf;

/**
 * The plugin's part of Spark's configuration.
 *
 * @param directory where each application attempt gets a folder
 * @param repair whether to correct the tracker
 * @param sizes whether to record each output's bytes per reducer
 * @param queueSize how many events may wait for the disk
 * @param minFreeBytes the free space below which recording stops
 */
public record Settings(
    Path directory, boolean repair, boolean sizes, int queueSize, long minFreeBytes) {
  static final String DIRECTORY = "spark.reshuffle.dir";
  static final String REPAIR = "spark.reshuffle.repair";
  static final String SIZES = "spark.reshuffle.sizes";
  static final String QUEUE_SIZE = "spark.reshuffle.queueSize";
  static final String MIN_FREE_SPACE = "spark.reshuffle.minFreeSpace";

  private static final String OLD_FETCH_PROTOCOL = "spark.shuffle.useOldFetchProtocol";

  /**
   * Reads the settings.
   *
   * @throws IllegalArgumentException if one is not valid; the message names it
   */
  public static Settings of(SparkConf conf) {
    Settings settings =
        new Settings(
            directory(conf),
            conf.getBoolean(REPAIR, false),
            conf.getBoolean(SIZES, false),
            conf.getInt(QUEUE_SIZE, 100_000),
            conf.getSizeAsBytes(MIN_FREE_SPACE, "64m"));
    if (settings.queueSize < 1) {
      throw new IllegalArgumentException(QUEUE_SIZE + " must be at least 1");
    }
    if (settings.repair && conf.getBoolean(OLD_FETCH_PROTOCOL, false)) {
      throw new IllegalArgumentException(
          REPAIR + " cannot tell a map's attempts apart under " + OLD_FETCH_PROTOCOL);
    }
    return settings;
  }

  private static Path directory(SparkConf conf) {
    String value = conf.get(DIRECTORY, "").strip();
    if (value.isEmpty()) {
      return Path.of(
          System.getProperty("java.io.tmpdir"), "reshuffle-" + System.getProperty("user.name"));
    }
    if (value.startsWith("file:/")) {
      return Path.of(URI.create(value.replace(" ", "%20")));
    }
    if (value.matches("\\w[\\w+.-]+:/.*")) {
      throw new IllegalArgumentException(
          DIRECTORY + " must be on the driver's own disk, but is " + value);
    }
    return Path.of(value).toAbsolutePath();
  }
}
