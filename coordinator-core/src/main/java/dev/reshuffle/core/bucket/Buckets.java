package dev.reshuffle.core.bucket;

import io.vavr.control.Option;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which bucket Spark puts a row in, and which bucket a file that it wrote belongs to. */
public final class Buckets {
  private static final int SEED = 42;
  private static final Pattern BUCKET_IN_FILE_NAME = Pattern.compile("_(\\d{1,9})(?=\\.|$)");

  private Buckets() {}

  /** What Spark's {@code hash} function gives for these values. */
  public static int hash(Iterable<Value> key) {
    int hash = SEED;
    for (Value value : key) {
      hash = value.hash(hash);
    }
    return hash;
  }

  /**
   * The bucket of a row with these values in its bucket columns.
   *
   * @throws IllegalArgumentException if there is not at least one bucket
   */
  public static int idOf(Iterable<Value> key, int buckets) {
    return Math.floorMod(hash(key), checked(buckets));
  }

  /** The bucket in a file's name, such as 74 in {@code part-00000-x_00074.c000.parquet}. */
  public static Option<Integer> idOfFile(String fileName) {
    Option<Integer> last = Option.none();
    for (Matcher matcher = BUCKET_IN_FILE_NAME.matcher(fileName); matcher.find(); ) {
      last = Option.some(Integer.parseInt(matcher.group(1)));
    }
    return last;
  }

  static int checked(int buckets) {
    if (buckets < 1) {
      throw new IllegalArgumentException("buckets must be at least 1, but is " + buckets);
    }
    return buckets;
  }
}
