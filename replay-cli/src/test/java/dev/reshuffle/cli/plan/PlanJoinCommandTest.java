package dev.reshuffle.cli.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reshuffle.cli.Run;
import io.vavr.collection.List;
import java.io.File;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PlanJoinCommandTest {
  private static final String TABLE =
      "{\"type\":\"table-registered\",\"table\":\"%s\",\"buckets\":%d,\"bucketBy\":[\"i\"]}%n";

  private static Run plan(int left, int right, String options, String... more) {
    return Run.withInput(
        TABLE.formatted("a", left) + TABLE.formatted("b", right),
        List.of(("plan-join - --left a --right b " + options).split(" "))
            .appendAll(List.of(more))
            .toJavaArray());
  }

  private static JsonNode selected(String side, String condition) {
    return plan(8, 8, "--keys i --json --where", condition)
        .json()
        .at("/" + side + "/selectedBuckets");
  }

  @Test
  void coalescesByDefault() {
    assertThat(plan(8, 4, "--keys i").prose())
        .contains("4 tasks, with no exchange", "SelectedBucketsCount: 8 out of 8 (Coalesced to 4)")
        .contains("1 [1, 5] [1]");
    assertThat(plan(8, 4, "--keys i --json").out())
        .startsWith(
            "{\"tasks\":4,\"left\":{\"table\":\"a\",\"coalescedTo\":4,\"dividedTo\":null,"
                + "\"exchange\":false")
        .contains("\"bucketsByTask\":[[0,4],[1,5],[2,6],[3,7]]");
  }

  @Test
  void dividesWhenAsked() {
    JsonNode plan = plan(8, 4, "--keys i --unequal divide --json").json();

    assertThat(plan.get("tasks").asInt()).isEqualTo(8);
    assertThat(plan.at("/right/dividedTo").asInt()).isEqualTo(8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          8 | 6 | --keys i                                   | 8   | 8 buckets are not a multiple of 6
          8 | 2 | --keys i --max-bucket-ratio 3              | 8   | 8 buckets to 2 is above 3
          8 | 4 | --keys i --unequal shuffle                 | 8   | coalescing is turned off
          8 | 4 | --keys i --join shuffled-hash --build left | 8   | the build side is never coalesced
          8 | 4 | --keys i,j                                 | 200 | a is joined on (i, j), but is bucketed by (i)
          8 | 4 | --keys j=i --columns j                     | 4   | a is joined on (j)
          """)
  void saysWhichConditionFailed(int left, int right, String options, int tasks, String why) {
    assertThat(plan(left, right, options).out())
        .contains(" in " + tasks + " tasks", why, "Bucketed: false");
  }

  static Iterable<JsonNode> recordedPruning() throws IOException {
    return new ObjectMapper().readTree(new File("../testdata/buckets.json")).required("pruning");
  }

  /** Against 12 buckets the scan saves no exchange, and so is turned off as Spark's was. */
  @ParameterizedTest
  @MethodSource("recordedPruning")
  void prunesAsSparkDoes(JsonNode spark) {
    int other = spark.get("autoBucketedScan").asBoolean() ? 12 : 8;
    JsonNode scan =
        plan(
                spark.get("buckets").asInt(),
                other,
                "--keys i --json --where",
                spark.get("filter").asText())
            .json()
            .get("left");

    assertThat(scan.get("selectedBuckets")).isEqualTo(spark.get("bucketSet"));
    assertThat(scan.get("bucketedScan")).isEqualTo(spark.get("bucketedScan"));
  }

  /** Each expected bucket is the hash that Spark recorded for the value, modulo 8. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          i = 1L                             | [5]
          i == 9223372036854775807           | [3]
          `i` = 'Spark'                      | [5]
          i IN ('привет', "ab")              | [1,3]
          i = date '1970-01-02'              | [3]
          (i = 1 OR i = 0) AND i IN (0, 42)  | [7]
          i = 1 and i = 0                    | []
          i not in (1) and i is not null     | null
          b.i = 1                            | null
          left.i = 1 and right.i = 0         | [3]
          a.i = 1 or b.i = 1                 | null
          """)
  void readsConditionsInSql(String condition, String buckets) {
    assertThat(selected("left", condition)).hasToString(buckets);
  }

  @Test
  void warnsOfWhatItHasToAssume() {
    assertThat(plan(8, 8, "--keys i --where i=1").err()).contains("i is taken to be an int");
    assertThat(plan(8, 8, "--keys i,j").err()).contains("unknown column 'j'");
    assertThat(plan(8, 8, "--keys i --build left").err()).contains("--build has no effect");
    assertThat(plan(8, 8, "--keys i,j --columns j --where i=1L").err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          8 | --keys nope                     | --keys names the unknown column 'nope'
          8 | --keys i,                       | is not a list
          8 | --keys i --where nope=1         | --where names the unknown column 'nope'
          8 | --keys i --where i=             | expected a value
          8 | --keys i --where i=1.5          | but found 1.5
          8 | --keys i --where i='a           | expected a value
          8 | --keys i --where (i=1           | expected ')', but found the end
          8 | --keys i --where i=1)           | expected AND, OR or the end
          8 | --keys i --max-bucket-ratio 0   | --max-bucket-ratio must be at least 1
          8 | --keys i --unequal devide       | did you mean 'divide'
          8 | --keys i --at 0                 | there is no table 'b'; the history has a
          0 | --keys i                        | must be at least 1, but is 0
          """)
  void refusesClearly(int buckets, String options, String message) {
    Run run = plan(buckets, 4, options);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void staysBriefOnAnyInput() {
    assertThat(plan(Integer.MAX_VALUE, 1, "--keys i --max-bucket-ratio 2147483647").out())
        .contains("14, 15, ...]");
    assertThat(plan(8, 4, "--keys i --where", "(".repeat(100_000)).err()).contains("nested");
  }
}
