package dev.reshuffle.cli.options;

import picocli.CommandLine.TypeConversionException;

/**
 * A range of numbers on the command line: {@code A..B}, {@code A..}, {@code ..B} or {@code A}.
 *
 * @param first the lowest
 * @param last the highest, which is included
 */
public record NumberRange(long first, long last) {
  /** Every number from 0 up. */
  public static final NumberRange ALL = new NumberRange(0, Long.MAX_VALUE);

  /** Reads a range as a user types it. */
  public static NumberRange parse(String text) {
    if (!text.matches("\\d{1,18}|\\d{0,18}\\.\\.\\d{0,18}")) {
      throw new TypeConversionException("'" + text + "' is not a range such as 10..20");
    }
    String[] ends = text.split("\\.\\.", -1);
    String last = ends[ends.length - 1];
    NumberRange range =
        new NumberRange(
            ends[0].isEmpty() ? 0 : Long.parseLong(ends[0]),
            last.isEmpty() ? Long.MAX_VALUE : Long.parseLong(last));
    if (range.last < range.first) {
      throw new TypeConversionException("the range '" + text + "' ends before it starts");
    }
    return range;
  }

  /** Whether the number is in the range. */
  public boolean contains(long number) {
    return first <= number && number <= last;
  }
}
