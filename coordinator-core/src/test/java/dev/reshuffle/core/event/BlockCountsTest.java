package dev.reshuffle.core.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockCountsTest {
  private static final int MAX = Integer.MAX_VALUE;

  @Provide
  Arbitrary<Integer> partitions() {
    return Arbitraries.oneOf(
        Arbitraries.integers().between(0, 400), Arbitraries.integers().between(MAX - 3, MAX));
  }

  @Provide
  Arbitrary<Map<Integer, Integer>> counts() {
    return Arbitraries.maps(partitions(), Arbitraries.of(0, 1, 1, 1, 2, 63, 64, MAX))
        .ofMaxSize(300);
  }

  @Property(tries = 150, seed = "1")
  void answersAsAMapDoes(
      @ForAll("counts") Map<Integer, Integer> given,
      @ForAll("partitions") int first,
      @ForAll("partitions") int last) {
    BlockCounts counts = BlockCounts.unpack(ByteBuffer.wrap(packed(BlockCounts.of(given))));
    Map<Integer, Integer> expected = new TreeMap<>(given);
    expected.values().removeIf(count -> count == 0);

    assertThat(counts).isEqualTo(BlockCounts.of(expected));
    assertThat(counts.toMap().toJavaMap()).isEqualTo(expected);
    given.forEach((partition, count) -> assertThat(counts.get(partition)).isEqualTo(count));
    assertThat(counts.get(first)).isEqualTo(given.getOrDefault(first, 0));

    expected.keySet().removeIf(partition -> partition < first || partition > last);
    Map<Integer, Integer> visited = new TreeMap<>();
    counts.forEach(first, last, visited::put);
    assertThat(visited).isEqualTo(expected);
    assertThat(counts.sum(first, last))
        .isEqualTo(expected.values().stream().mapToLong(count -> count).sum());
  }

  @Test
  void theStoredFormNeverChanges() {
    assertThat(hex(BlockCounts.of(Map.of()))).isEqualTo("00");
    assertThat(hex(BlockCounts.of(0, 0, 4, 4, 4, 0, 64, 0))).isEqualTo("06050805008001");
    assertThat(hex(BlockCounts.of(Map.of(MAX, 1)))).isEqualTo("06ffffffff0f02");
  }

  @Test
  void unevenCountsTakeAtMostAByteEach() {
    BlockCounts counts = BlockCounts.of(new Random(1).ints(1000, 0, 64).toArray());

    assertThat(counts.packedLength()).isLessThanOrEqualTo(1002);
  }

  @ParameterizedTest
  @ValueSource(strings = {"020202", "020200", "0101", "028200", "07ffffffff0f0204", "058080808010"})
  void refusesBytesThatItWouldNotWrite(String hex) {
    assertThatThrownBy(() -> unpack(hex)).isInstanceOf(IllegalArgumentException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0202", "0180", "ffffffff07"})
  void noticesBytesThatEndEarly(String hex) {
    assertThatThrownBy(() -> unpack(hex)).isInstanceOf(BufferUnderflowException.class);
  }

  @Test
  void refusesNegativeNumbers() {
    assertThatThrownBy(() -> BlockCounts.of(Map.of(-1, 1)))
        .isInstanceOf(MalformedEventException.class)
        .hasMessageContaining("negative partition -1");
    assertThatThrownBy(() -> BlockCounts.of(3, -2)).isInstanceOf(MalformedEventException.class);
  }

  private static BlockCounts unpack(String hex) {
    return BlockCounts.unpack(ByteBuffer.wrap(HexFormat.of().parseHex(hex)));
  }

  private static String hex(BlockCounts counts) {
    return HexFormat.of().formatHex(packed(counts));
  }

  private static byte[] packed(BlockCounts counts) {
    byte[] bytes = new byte[counts.packedLength()];
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    counts.pack(buffer);
    assertThat(buffer.remaining()).isZero();
    return bytes;
  }
}
