package dev.reshuffle.store.internal.spark.fact;

/**
 * Where a fact was read, and the time that its line gives.
 *
 * @param file the name of the file
 * @param line the number of the line
 * @param millis the time, to be understood as the clock says
 * @param clock what kind of time that is
 */
public record Origin(String file, long line, long millis, Clock clock) {

  /** How much a line says about its time. */
  public enum Clock {
    /** Nothing. */
    NONE,
    /** A date and time in a zone that it does not name, counted as if that were UTC. */
    LOCAL,
    /** An instant. */
    EPOCH
  }

  /** A line that gives no time. */
  public Origin(String file, long line) {
    this(file, line, 0, Clock.NONE);
  }

  /** The same line at an instant. */
  public Origin at(long epochMillis) {
    return new Origin(file, line, epochMillis, Clock.EPOCH);
  }
}
