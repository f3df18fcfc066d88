package dev.reshuffle.core.query;

/**
 * Consecutive partitions or maps. Both ends are included, so that the largest int can be named.
 *
 * @param first the lowest
 * @param last the highest, or {@code first - 1} in an empty range
 */
public record Range(int first, int last) {
  /** Every partition or map there can be. */
  public static final Range ALL = new Range(0, Integer.MAX_VALUE);

  /** Throws {@link IllegalArgumentException} if it starts below 0 or runs backwards. */
  public Range {
    if (first < 0 || last < first - 1) {
      throw new IllegalArgumentException(first + ".." + last + " is not a range");
    }
  }

  /** The range of one number. */
  public static Range of(int only) {
    return new Range(only, only);
  }

  /** Whether the number is in the range. */
  public boolean contains(int number) {
    return first <= number && number <= last;
  }

  /** How many numbers it holds. */
  public long size() {
    return last + 1L - first;
  }

  /** The part of this range that lies below the limit. */
  public Range below(int limit) {
    return new Range(first, Math.min(last, Math.max(limit, first) - 1));
  }

  @Override
  public String toString() {
    return first + ".." + last;
  }
}
