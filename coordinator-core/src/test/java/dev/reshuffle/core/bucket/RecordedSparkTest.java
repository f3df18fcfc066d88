package dev.reshuffle.core.bucket;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.vavr.collection.List;
import io.vavr.control.Option;
import java.io.File;
import java.io.IOException;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds bucket ids and plans against those recorded from Spark 4.3.0. */
class RecordedSparkTest {
  private static JsonNode recorded(String section) throws IOException {
    return new ObjectMapper().readTree(new File("../testdata/buckets.json")).required(section);
  }

  static Iterable<JsonNode> bucketIds() throws IOException {
    return recorded("bucketIds");
  }

  /** Leaves out the two conditions that are not on plain columns: a cast, and {@code <=>}. */
  static Iterable<JsonNode> joins() throws IOException {
    return List.ofAll(recorded("joins"))
        .appendAll(recorded("keyMatching"))
        .reject(join -> List.of("a.i=b.k", "a.i<=>b.i").contains(join.path("on").asText()));
  }

  @ParameterizedTest
  @MethodSource("bucketIds")
  void hashesAsSparkDoes(JsonNode row) {
    List<Value> key =
        List.ofAll(row.get("types")).zipWith(row.get("values"), RecordedSparkTest::value);

    assertThat(Buckets.hash(key)).isEqualTo(row.get("hash").asInt());
    assertThat(Buckets.idOf(key, row.get("buckets").asInt())).isEqualTo(row.get("bucket").asInt());
  }

  @Test
  void findsTheBucketInAFileName() throws IOException {
    assertThat(Buckets.idOfFile(recorded("sampleFileName").asText())).containsExactly(74);
    assertThat(Buckets.idOfFile("a_1.b_00002")).containsExactly(2);
    assertThat(Buckets.idOfFile("_SUCCESS")).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("joins")
  void plansAsSparkDoes(JsonNode spark) {
    List<JoinKey> keys =
        List.of(spark.path("on").asText("a.i=b.i").split(" and "))
            .map(condition -> new JoinKey(condition.substring(2, 3), condition.substring(6)));
    Join join =
        Join.of(table(spark, Side.LEFT), table(spark, Side.RIGHT), keys)
            .unequal(spark.get("enabled").asBoolean() ? Unequal.COALESCE : Unequal.SHUFFLE)
            .maxBucketRatio(spark.get("maxBucketRatio").asInt());
    JoinPlan plan =
        List.of(Side.values())
            .find(side -> side.label().equals(spark.get("buildSide").asText()))
            .map(join::shuffledHash)
            .getOrElse(join)
            .plan();

    for (Side side : Side.values()) {
      JsonNode expected = spark.get(side.label());
      ScanPlan scan = plan.on(side);
      assertThat(scan.coalescedTo()).isEqualTo(number(expected.get("coalescedTo")));
      assertThat(scan.exchange())
          .isEqualTo(expected.get("exchange").asBoolean())
          .isNotEqualTo(expected.get("bucketedScan").asBoolean());
      assertThat(Option.when(scan.exchange(), plan.tasks()))
          .isEqualTo(number(expected.get("exchangePartitions")));
      assertThat(scan.sort()).isEqualTo(expected.get("sort").asBoolean());
    }
  }

  private static Table table(JsonNode join, Side side) {
    int buckets = join.get(side.label() + "Buckets").asInt();
    List<String> columns = List.ofAll(join.path(side.label() + "BucketBy")).map(JsonNode::asText);
    return buckets == 0
        ? Table.unbucketed(side.label())
        : new Table(side.label(), buckets, columns.orElse(List.of("i")), List.empty());
  }

  private static Option<Integer> number(JsonNode node) {
    return Option.when(!node.isNull(), node.asInt());
  }

  private static Value value(JsonNode type, JsonNode value) {
    return switch (value.isNull() ? "null" : type.asText()) {
      case "null" -> Value.NULL;
      case "int" -> Value.of(value.asInt());
      case "long" -> Value.of(value.asLong());
      case "string" -> Value.of(value.asText());
      case "date" -> Value.of(LocalDate.parse(value.asText()));
      default -> throw new AssertionError(type);
    };
  }
}
