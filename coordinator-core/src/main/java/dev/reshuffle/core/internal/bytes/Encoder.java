package dev.reshuffle.core.internal.bytes;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Appends values to a growing array of bytes, for {@link Decoder} to read. */
public final class Encoder {
  private static final int LONGEST_VARINT = 10;

  private byte[] bytes = new byte[256];
  private int length;

  /** Writes seven bits to a byte, lowest first, so small non-negative numbers are short. */
  public Encoder unsigned(long value) {
    ensureRoom(LONGEST_VARINT);
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      bytes[length++] = (byte) (rest | 0x80);
    }
    bytes[length++] = (byte) rest;
    return this;
  }

  /** Writes a number in zigzag form, so small numbers of either sign are short. */
  public Encoder signed(long value) {
    return unsigned((value << 1) ^ (value >> 63));
  }

  /** Writes one byte, 1 or 0. */
  public Encoder flag(boolean value) {
    return unsigned(value ? 1 : 0);
  }

  /** Writes a length and that many bytes of UTF-8. */
  public Encoder text(String value) {
    byte[] utf8 = value.getBytes(StandardCharsets.UTF_8);
    unsigned(utf8.length).claim(utf8.length).put(utf8);
    return this;
  }

  /** Appends room for the given number of bytes, for the caller to fill at once. */
  public ByteBuffer claim(int count) {
    ensureRoom(count);
    length += count;
    return ByteBuffer.wrap(bytes, length - count, count);
  }

  /** The number of bytes written. */
  public int length() {
    return length;
  }

  /** A copy of the bytes written. */
  public byte[] toArray() {
    return Arrays.copyOf(bytes, length);
  }

  private void ensureRoom(int count) {
    if (bytes.length - length < count) {
      int needed = Math.addExact(length, count);
      bytes = Arrays.copyOf(bytes, Math.max(needed, bytes.length + bytes.length / 2));
    }
  }
}
