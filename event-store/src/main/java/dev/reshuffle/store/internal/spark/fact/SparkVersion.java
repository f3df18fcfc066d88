package dev.reshuffle.store.internal.spark.fact;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A release of Spark. Vendors add to the two numbers in their own ways: 3.3.0-amzn-0. */
public record SparkVersion(int major, int minor) {
  private static final Pattern NUMBERS = Pattern.compile("(?<!\\d)(\\d{1,3})\\.(\\d{1,3})");

  /** The release that a version string names, if any. */
  public static Optional<SparkVersion> parse(String version) {
    Matcher numbers = NUMBERS.matcher(version);
    return numbers.find()
        ? Optional.of(
            new SparkVersion(
                Integer.parseInt(numbers.group(1)), Integer.parseInt(numbers.group(2))))
        : Optional.empty();
  }

  /** Whether it came before the given release. */
  public boolean isBefore(int otherMajor, int otherMinor) {
    return major < otherMajor || (major == otherMajor && minor < otherMinor);
  }
}
