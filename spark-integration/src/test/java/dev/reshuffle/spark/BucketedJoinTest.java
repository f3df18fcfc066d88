package dev.reshuffle.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.bucket.Join;
import dev.reshuffle.core.bucket.JoinKey;
import dev.reshuffle.core.bucket.JoinPlan;
import dev.reshuffle.core.bucket.Side;
import dev.reshuffle.core.bucket.Table;
import dev.reshuffle.core.bucket.TableSource;
import dev.reshuffle.core.bucket.TaskInputs;
import dev.reshuffle.core.bucket.Unequal;
import dev.reshuffle.core.bucket.Value;
import io.vavr.collection.List;
import io.vavr.control.Option;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.function.BiFunction;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads bucketed tables that Spark wrote through our plans, and expects Spark's own join. */
class BucketedJoinTest {
  private static final List<String> KEY = List.of("shop", "item");
  private static final Table ORDERS = new Table("orders", 8, KEY, KEY);
  private static final Table STOCK = new Table("stock", 4, KEY, KEY);
  private static final Join JOIN = Join.of(ORDERS, STOCK, KEY.map(JoinKey::of));

  @TempDir static Path warehouse;
  private static java.util.List<String> sparksRows;

  private record Row(long id, Value shop, Value item) {
    Value get(String column) {
      return column.equals("shop") ? shop : item;
    }

    boolean joins(Row other) {
      return !shop.isNull() && !item.isNull() && compareTo(other) == 0;
    }

    int compareTo(Row other) {
      return shop.equals(other.shop) ? item.compareTo(other.item) : shop.compareTo(other.shop);
    }
  }

  @BeforeAll
  static void letSparkWriteAndJoin() throws IOException {
    try (SparkSession spark =
        SparkSession.builder()
            .config(LocalSpark.conf().set("spark.sql.warehouse.dir", warehouse.toString()))
            .getOrCreate()) {
      write(spark, ORDERS, 500);
      write(spark, STOCK, 300);
      sparksRows =
          spark
              .sql("SELECT o.id, s.id FROM orders o JOIN stock s USING (shop, item)")
              .collectAsList()
              .stream()
              .map(row -> row.getLong(0) + "-" + row.getLong(1))
              .toList();
    }
    assertThat(sparksRows).hasSizeGreaterThan(500);
    assertThat(filesOf(ORDERS, 0)).as("the files of one bucket").hasSize(2);
  }

  @Test
  void coalescedAndHashed() {
    JoinPlan plan = JOIN.shuffledHash(Side.RIGHT).plan();

    assertThat(plan.left().coalescedTo()).isEqualTo(Option.some(4));
    assertThat(run(plan, BucketedJoinTest::joinEveryPair))
        .containsExactlyInAnyOrderElementsOf(sparksRows);
  }

  @Test
  void coalescedAndMergedWithoutASort() {
    JoinPlan plan = JOIN.plan();

    assertThat(plan.left().coalescedTo()).isEqualTo(Option.some(4));
    assertThat(plan.left().sort() || plan.right().sort()).isFalse();
    assertThat(run(plan, BucketedJoinTest::joinInOrder))
        .containsExactlyInAnyOrderElementsOf(sparksRows);
  }

  @Test
  void divided() {
    JoinPlan plan = JOIN.unequal(Unequal.DIVIDE).plan();

    assertThat(plan.right().dividedTo()).isEqualTo(Option.some(8));
    assertThat(run(plan, BucketedJoinTest::joinInOrder))
        .containsExactlyInAnyOrderElementsOf(sparksRows);
  }

  /** Two writers, so two files a bucket. Keys repeat, and some are null, negative or not ASCII. */
  private static void write(SparkSession spark, Table table, int rows) {
    spark
        .range(0, rows, 1, 2)
        .selectExpr(
            "id",
            "nullif(id % 13 - 4, 0) AS shop",
            "element_at(array('', 'tea', 'café', '茶葉', '🍵', 'ｚ', null), cast(id % 7 + 1 AS int)) AS item")
        .write()
        .bucketBy(table.buckets(), "shop", "item")
        .sortBy("shop", "item")
        .saveAsTable(table.name());
  }

  private static List<String> run(
      JoinPlan plan, BiFunction<List<Row>, List<Row>, List<String>> join) {
    TaskInputs<Row> left = plan.left().run(source(ORDERS));
    TaskInputs<Row> right = plan.right().run(source(STOCK));
    return List.range(0, plan.tasks())
        .flatMap(
            task ->
                join.apply(List.ofAll(() -> left.open(task)), List.ofAll(() -> right.open(task))));
  }

  private static List<String> joinEveryPair(List<Row> left, List<Row> right) {
    return left.flatMap(row -> pairs(row, right.filter(row::joins)));
  }

  /** It never goes back on the right, so it misses rows unless both sides are in order. */
  private static List<String> joinInOrder(List<Row> left, List<Row> right) {
    List<String> joined = List.empty();
    List<Row> rest = right;
    for (Row row : left) {
      rest = rest.dropWhile(other -> other.compareTo(row) < 0);
      joined = joined.prependAll(pairs(row, rest.takeWhile(row::joins)));
    }
    return joined;
  }

  private static List<String> pairs(Row row, List<Row> matches) {
    return matches.map(other -> row.id() + "-" + other.id());
  }

  private static TableSource<Row> source(Table table) {
    return TableSource.ofFiles(bucket -> filesOf(table, bucket), BucketedJoinTest::read, Row::get);
  }

  private static List<File> filesOf(Table table, int bucket) {
    return List.of(warehouse.resolve(table.name()).toFile().listFiles())
        .filter(file -> file.getName().matches("part-.*_0*" + bucket + "\\.c000.*\\.parquet"));
  }

  private static Iterator<Row> read(File file) {
    var path = new org.apache.hadoop.fs.Path(file.toURI());
    try (ParquetReader<Group> reader =
        ParquetReader.builder(new GroupReadSupport(), path).build()) {
      ArrayList<Row> rows = new ArrayList<>();
      for (Group row = reader.read(); row != null; row = reader.read()) {
        rows.add(
            new Row(
                row.getLong("id", 0),
                row.getFieldRepetitionCount("shop") == 0
                    ? Value.NULL
                    : Value.of(row.getLong("shop", 0)),
                row.getFieldRepetitionCount("item") == 0
                    ? Value.NULL
                    : Value.of(row.getString("item", 0))));
      }
      return rows.iterator();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
