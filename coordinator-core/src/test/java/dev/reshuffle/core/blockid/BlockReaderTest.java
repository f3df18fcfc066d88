package dev.reshuffle.core.blockid;

import static dev.reshuffle.core.blockid.BlockReader.Receipt.CORRUPT;
import static dev.reshuffle.core.blockid.BlockReader.Receipt.DELIVERED;
import static dev.reshuffle.core.blockid.BlockReader.Receipt.DUPLICATE;
import static dev.reshuffle.core.blockid.BlockReader.Receipt.FOREIGN_ATTEMPT;
import static dev.reshuffle.core.blockid.BlockReader.Receipt.UNEXPECTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.blockid.BlockReader.Receipt;
import dev.reshuffle.core.event.BlockCounts;
import dev.reshuffle.core.query.Range;
import io.vavr.collection.List;
import io.vavr.control.Option;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;
import java.util.Random;
import java.util.zip.CRC32;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class BlockReaderTest {
  private static final int MAX = Integer.MAX_VALUE;
  private static final String PADDING = "...";

  record Sent(BlockId id, long attempt, boolean intact) {
    String content() {
      return id + " of " + attempt;
    }

    Receipt offerTo(BlockReader reader) {
      byte[] bytes = content().getBytes(UTF_8);
      CRC32 crc = new CRC32();
      crc.update(bytes);
      String onTheWire = PADDING + (intact ? content() : content().replace('B', 'b')) + PADDING;
      return reader.offer(
          new Segment(id, attempt, PADDING.length() - 1, bytes.length, crc.getValue()),
          UTF_8.encode(onTheWire).position(1));
    }
  }

  @Provide
  Arbitrary<Map<Integer, Map<Integer, Integer>>> written() {
    Arbitrary<Integer> ids = Arbitraries.of(0, 1, 2, 1 << 16, 1 << 21, MAX - 1, MAX);
    return Arbitraries.maps(
            ids, Arbitraries.maps(ids, Arbitraries.integers().between(0, 4)).ofMaxSize(5))
        .ofMaxSize(5);
  }

  @Provide
  Arbitrary<Long> attempts() {
    return Arbitraries.of(0L, -1L, 1L << 21, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  @Property(tries = 300, seed = "1", edgeCases = EdgeCasesMode.NONE)
  void deliversEachIntactBlockOnceAndNamesTheRest(
      @ForAll("written") Map<Integer, Map<Integer, Integer>> written,
      @ForAll("attempts") long firstAttempt,
      @ForAll Random random) {
    List<BlockId> expected =
        List.ofAll(written.keySet())
            .flatMap(
                map ->
                    List.ofAll(written.get(map).entrySet())
                        .flatMap(
                            cell ->
                                List.range(0, cell.getValue())
                                    .map(sequence -> new BlockId(map, cell.getKey(), sequence))));
    ArrayList<Sent> traffic = new ArrayList<>();
    for (BlockId id : expected) {
      long holder = firstAttempt + id.mapIndex();
      for (int replicas = random.nextInt(4); replicas > 0; replicas--) {
        traffic.add(new Sent(id, holder, random.nextInt(4) > 0));
      }
      // A retry, whose id may well be that of the attempt that holds the next map.
      traffic.add(new Sent(id, holder + 1, true));
      traffic.add(new Sent(new BlockId(id.mapIndex(), id.partitionId(), MAX), holder, true));
    }
    Collections.shuffle(traffic, random);
    List<Sent> good =
        List.ofAll(traffic)
            .filter(sent -> sent.intact() && expected.contains(sent.id()))
            .filter(sent -> sent.attempt() == firstAttempt + sent.id().mapIndex())
            .distinct();

    ArrayList<String> delivered = new ArrayList<>();
    ReadPlan plan =
        ReadPlan.of(
            Range.ALL,
            Range.ALL,
            List.ofAll(written.keySet())
                .map(map -> attempt(map, firstAttempt + map, BlockCounts.of(written.get(map)))));
    BlockReader reader =
        new BlockReader(plan, (id, bytes) -> delivered.add(UTF_8.decode(bytes).toString()));
    BlockIdSet missingAtFirst = reader.missing();
    traffic.forEach(sent -> sent.offerTo(reader));

    List<BlockId> gaps = expected.removeAll(good.map(Sent::id));
    assertThat(delivered).containsExactlyElementsOf(good.map(Sent::content));
    assertThat(reader.missing()).containsExactlyInAnyOrderElementsOf(gaps);
    assertThat(reader.missing().size()).isEqualTo(gaps.size());
    assertThat(expected.filter(reader.missing()::contains)).isEqualTo(gaps);
    assertThat(missingAtFirst).containsExactlyInAnyOrderElementsOf(expected);
  }

  /** In Uniffle, a repeated id at the end of a buffer kept a reader looping. */
  @Test
  void sequenceNumbers010AgainstACountOf2DeliverTwoBlocksAndStop() {
    BlockReader reader = readerOf(2);

    assertThat(List.of(0, 1, 0).map(n -> new Sent(new BlockId(0, 0, n), 7, true).offerTo(reader)))
        .containsExactly(DELIVERED, DELIVERED, DUPLICATE);
    assertThat(reader.isComplete()).isTrue();
  }

  @Test
  void saysWhyItDropsASegment() {
    BlockReader reader = readerOf(1);
    BlockId id = new BlockId(0, 0, 0);

    assertThat(new Sent(id, 8, true).offerTo(reader)).isEqualTo(FOREIGN_ATTEMPT);
    assertThat(new Sent(new BlockId(0, 1, 0), 7, true).offerTo(reader)).isEqualTo(UNEXPECTED);
    assertThat(new Sent(id, 7, false).offerTo(reader)).isEqualTo(CORRUPT);
    for (long offset : new long[] {-1, 4, 1L << 32, Long.MAX_VALUE}) {
      assertThat(reader.offer(new Segment(id, 7, offset, 1, 0), ByteBuffer.allocate(4)))
          .isEqualTo(CORRUPT);
    }
    assertThat(reader.isComplete()).isFalse();
  }

  @Test
  void namesTwoBillionMissingBlocksWithoutListingThem() {
    BlockReader reader = readerOf(MAX);

    assertThat(new Sent(new BlockId(0, 0, MAX - 1), 7, true).offerTo(reader)).isEqualTo(DELIVERED);
    assertThat(reader.missing().size()).isEqualTo(MAX - 1);
    assertThat(reader.missing().toString()).endsWith("sequenceNo=9] and 2147483636 more]");
  }

  @Test
  void isNotCompleteWhileAMapIsUnknown() {
    ReadPlan plan = ReadPlan.of(Range.ALL, Range.of(0), List.empty());

    assertThat(new BlockReader(plan, (id, bytes) -> {}).isComplete()).isFalse();
  }

  private static BlockReader readerOf(int blocks) {
    List<Attempt> holders = List.of(attempt(0, 7, BlockCounts.of(blocks)));
    return new BlockReader(ReadPlan.of(Range.ALL, Range.of(0), holders), (id, bytes) -> {});
  }

  private static Attempt attempt(int mapIndex, long mapId, BlockCounts counts) {
    return new Attempt(mapIndex, mapId, Option.some(counts));
  }
}
