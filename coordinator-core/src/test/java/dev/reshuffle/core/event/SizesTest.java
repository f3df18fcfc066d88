package dev.reshuffle.core.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vavr.collection.List;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SizesTest {

  @Test
  void roundsAsSparkDoes() {
    assertThat(Sizes.of(0, 1, 2, 10, 100, 1000, Long.MAX_VALUE).toArray())
        .containsExactly(0, 1, 2, 10, 106, 1051, 35_903_328_718L);
  }

  @Test
  void aWideOutputKeepsItsEmptyAndHugeBlocksAndTheMeanOfTheRest() {
    long[] bytes = new long[2001];
    bytes[1] = 10;
    bytes[2] = 21;
    bytes[2000] = 100L << 20;
    Sizes sizes = Sizes.of(bytes);

    assertThat(List.of(0, 1, 2, 2000).map(sizes::get))
        .containsExactly(0L, 15L, 15L, Sizes.of(100L << 20).get(0));
  }

  @Test
  void refusesANegativeSize() {
    assertThatThrownBy(() -> Sizes.of(3, -1)).hasMessage("'sizes' must be at least 0, but is -1");
  }

  @Property(tries = 100, seed = "1")
  void roundingAgainOrPackingChangesNothing(@ForAll long seed, @ForAll boolean wide) {
    Random random = new Random(seed);
    Sizes sizes =
        Sizes.of(
            LongStream.generate(() -> random.nextLong(1L << random.nextInt(37)))
                .limit(wide ? 2001 : 2000)
                .toArray());
    ByteBuffer packed = ByteBuffer.allocate(sizes.packedLength());
    sizes.pack(packed);

    assertThat(packed.hasRemaining()).isFalse();
    assertThat(Sizes.unpack(packed.flip())).isEqualTo(sizes).hasSameHashCodeAs(sizes);
    assertThat(Sizes.of(sizes.toArray())).isEqualTo(sizes);
  }
}
