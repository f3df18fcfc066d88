package dev.reshuffle.core.bucket;

/**
 * Two columns of the same type that a join holds equal.
 *
 * @param left the left table's column
 * @param right the right table's column
 */
public record JoinKey(String left, String right) {

  /** A column that has the same name in both tables. */
  public static JoinKey of(String column) {
    return new JoinKey(column, column);
  }

  /** The column of one side. */
  public String on(Side side) {
    return side.pick(left, right);
  }
}
