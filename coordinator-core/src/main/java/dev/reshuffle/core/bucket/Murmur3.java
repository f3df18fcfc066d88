package dev.reshuffle.core.bucket;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The 32-bit Murmur3 hash as Spark computes it, which no stock library matches on strings. */
final class Murmur3 {
  private Murmur3() {}

  static int ofInt(int value, int seed) {
    return finish(mix(seed, value), Integer.BYTES);
  }

  static int ofLong(long value, int seed) {
    return finish(mix(mix(seed, (int) value), (int) (value >>> 32)), Long.BYTES);
  }

  static int ofBytes(byte[] bytes, int seed) {
    ByteBuffer rest = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int hash = seed;
    while (rest.remaining() >= Integer.BYTES) {
      hash = mix(hash, rest.getInt());
    }
    // The standard gathers the last bytes into one word. Spark mixes each, sign-extended, alone.
    while (rest.hasRemaining()) {
      hash = mix(hash, rest.get());
    }
    return finish(hash, bytes.length);
  }

  private static int mix(int hash, int word) {
    int scrambled = Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593;
    return Integer.rotateLeft(hash ^ scrambled, 13) * 5 + 0xe6546b64;
  }

  private static int finish(int mixed, int length) {
    int hash = mixed ^ length;
    hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
    hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
    return hash ^ (hash >>> 16);
  }
}
