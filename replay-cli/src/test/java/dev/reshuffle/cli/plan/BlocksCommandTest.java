package dev.reshuffle.cli.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.cli.Run;
import io.vavr.collection.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlocksCommandTest {
  private static Run blocks(String options) {
    return Run.of(
        List.of("blocks", "../examples/block-counts.jsonl")
            .appendAll(List.of(options.split(" ")))
            .toJavaArray());
  }

  @Test
  void printsTheCountsOfTheAttemptsThatHoldTheMaps() {
    assertThat(blocks("--shuffle 0 --json").out())
        .startsWith(
            "{\"attempts\":[17,9000000000],\"blocks\":7,\"counts\":"
                + "{\"0\":{\"0\":3,\"1\":1},\"1\":{\"1\":2},\"2147483647\":{\"0\":1}},"
                + "\"complete\":true");
    assertThat(blocks("--shuffle 0").prose())
        .contains("7 blocks to fetch from 2 attempts", " 1 1 9000000000 2 0..1 ");
  }

  @ParameterizedTest
  @CsvSource({
    "--partitions 0..1, 6",
    "--partitions 2..5, 0",
    "--partitions 2147483647, 1",
    "--partitions 1.. --maps 1..9, 2",
    "--maps 0, 4",
    "--at 4, 14"
  })
  void rangesIncludeBothEnds(String options, int blocks) {
    assertThat(blocks("--shuffle 0 --json " + options).json().get("blocks").asInt())
        .isEqualTo(blocks);
  }

  @Test
  void saysWhatItDoesNotKnow() {
    assertThat(blocks("--shuffle 0 --at 5").out())
        .contains("No output is available for these maps: 1");
    assertThat(blocks("--shuffle 0 --at 6 --json").out())
        .contains("\"complete\":false,\"mapsWithoutOutput\":[],\"mapsWithoutCounts\":[1]");
  }

  @ParameterizedTest
  @CsvSource({
    "--shuffle 3, there is no shuffle 3; the history has 0",
    "--shuffle 0 --maps 2..3, shuffle 0 has 2 maps",
    "--shuffle 0 --partitions 2147483648, starts above the largest id",
    "--shuffle 0 --partitions 3..1, ends before it starts"
  })
  void refusesWhatIsNotThere(String options, String message) {
    Run run = blocks(options);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }
}
