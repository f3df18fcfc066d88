package dev.reshuffle.core.bucket;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The content of one column of one row, which hashes and sorts as it does in Spark: nulls first,
 * strings by their UTF-8 bytes, NaN last, and -0.0 the same as 0.0.
 *
 * <p>The type matters: int 1 and long 1 differ, and fall into different buckets. Use the factory of
 * the column's own type.
 */
public final class Value implements Comparable<Value> {
  /** SQL's null, of any type. */
  public static final Value NULL = new Value(Kind.NULL, 0);

  private static final int DIGITS_IN_A_LONG = 18;

  private enum Kind {
    NULL,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    BYTES,
    WIDE_DECIMAL
  }

  private final Kind kind;
  private final long bits;
  private final byte[] bytes;

  private Value(Kind kind, long bits) {
    this.kind = kind;
    this.bits = bits;
    this.bytes = new byte[0];
  }

  private Value(Kind kind, byte[] bytes) {
    this.kind = kind;
    this.bits = 0;
    this.bytes = bytes;
  }

  /** An int, a short or a byte. */
  public static Value of(int value) {
    return new Value(Kind.INT, value);
  }

  /** A long, which SQL calls a bigint. */
  public static Value of(long value) {
    return new Value(Kind.LONG, value);
  }

  /** A boolean. */
  public static Value of(boolean value) {
    return of(value ? 1 : 0);
  }

  /** A float. */
  public static Value of(float value) {
    return new Value(Kind.FLOAT, value == 0 ? 0 : Float.floatToIntBits(value));
  }

  /** A double. */
  public static Value of(double value) {
    return new Value(Kind.DOUBLE, value == 0 ? 0 : Double.doubleToLongBits(value));
  }

  /** A string with the binary collation, the only one that a bucket column can have. */
  public static Value of(String value) {
    return new Value(Kind.BYTES, value.getBytes(StandardCharsets.UTF_8));
  }

  /** A binary value. */
  public static Value of(byte[] value) {
    return new Value(Kind.BYTES, value.clone());
  }

  /** A date. */
  public static Value of(LocalDate value) {
    return of(Math.toIntExact(value.toEpochDay()));
  }

  /** A timestamp, to the microsecond. */
  public static Value of(Instant value) {
    long wholeSeconds = Math.multiplyExact(value.getEpochSecond(), 1_000_000L);
    return of(Math.addExact(wholeSeconds, value.getNano() / 1000));
  }

  /**
   * A value of a column of the type {@code decimal(precision, scale)}.
   *
   * @throws ArithmeticException if it does not fit that type
   */
  public static Value ofDecimal(BigDecimal value, int precision, int scale) {
    BigDecimal scaled = value.setScale(scale);
    if (scaled.precision() > precision) {
      throw new ArithmeticException(value + " has more than " + precision + " digits");
    }
    return precision <= DIGITS_IN_A_LONG
        ? of(scaled.unscaledValue().longValue())
        : new Value(Kind.WIDE_DECIMAL, scaled.unscaledValue().toByteArray());
  }

  /** Whether this is {@link #NULL}, which joins with nothing. */
  public boolean isNull() {
    return kind == Kind.NULL;
  }

  int hash(int seed) {
    return switch (kind) {
      case NULL -> seed;
      case INT, FLOAT -> Murmur3.ofInt((int) bits, seed);
      case LONG, DOUBLE -> Murmur3.ofLong(bits, seed);
      case BYTES, WIDE_DECIMAL -> Murmur3.ofBytes(bytes, seed);
    };
  }

  @Override
  public int compareTo(Value other) {
    if (kind != other.kind) {
      return kind.compareTo(other.kind);
    }
    return switch (kind) {
      case NULL, INT, LONG -> Long.compare(bits, other.bits);
      case FLOAT, DOUBLE -> Double.compare(real(), other.real());
      case BYTES -> Arrays.compareUnsigned(bytes, other.bytes);
      case WIDE_DECIMAL -> new BigInteger(bytes).compareTo(new BigInteger(other.bytes));
    };
  }

  private double real() {
    return kind == Kind.FLOAT ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Value that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return hash(0);
  }

  @Override
  public String toString() {
    return switch (kind) {
      case NULL -> "null";
      case INT, LONG -> Long.toString(bits);
      case FLOAT, DOUBLE -> Double.toString(real());
      case BYTES -> new String(bytes, StandardCharsets.UTF_8);
      case WIDE_DECIMAL -> new BigInteger(bytes).toString();
    };
  }
}
