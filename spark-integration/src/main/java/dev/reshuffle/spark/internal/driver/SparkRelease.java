package dev.reshuffle.spark.internal.driver;

import dev.reshuffle.core.rules.Preset;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.core.rules.Switch;
import io.vavr.collection.List;
import io.vavr.control.Option;
import org.apache.spark.SparkConf;

/** A line of Spark releases whose behaviour is known. */
public enum SparkRelease {
  V3_5("3.5", Preset.SPARK_3_5),
  V4_2("4.2", Preset.SPARK_4_2),
  V4_3("4.3", Preset.SPARK_4_3);

  private final String line;
  private final Preset preset;

  SparkRelease(String line, Preset preset) {
    this.line = line;
    this.preset = preset;
  }

  /** The line that a version such as {@code 3.5.1-amzn-0} belongs to, if it is known. */
  public static Option<SparkRelease> of(String version) {
    return List.of(values()).find(release -> version.startsWith(release.line + "."));
  }

  /** The known lines, for a message. */
  public static String known() {
    return List.of(values()).map(release -> release.line).mkString(", ");
  }

  /** Whether its block master can seal an RDD. */
  public boolean seals() {
    return Rules.of(preset).has(Switch.VERIFY_CHECKSUM);
  }

  /**
   * The rules that a driver with this configuration follows. The setting for seals plays no part:
   * it decides whether a checkpoint asks for one, and the block master obeys any that comes.
   */
  public Rules rules(SparkConf conf) {
    Rules rules = Rules.of(preset);
    Switch buffering = Switch.BUFFER_RACING_MIGRATIONS;
    return rules.with(
        buffering, rules.has(buffering) && conf.getBoolean(buffering.sparkSetting().get(), true));
  }
}
