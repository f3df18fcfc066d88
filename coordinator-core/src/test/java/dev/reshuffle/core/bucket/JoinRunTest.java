package dev.reshuffle.core.bucket;

import static org.assertj.core.api.Assertions.assertThat;

import io.vavr.Tuple;
import io.vavr.Tuple2;
import io.vavr.collection.Iterator;
import io.vavr.collection.List;
import io.vavr.collection.Map;
import io.vavr.control.Option;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** Joining task by task gives the rows of a naive join, whatever the plan. */
class JoinRunTest {
  record Row(Value i, Value s, int file) {
    Value get(String column) {
      return column.equals("i") ? i : s;
    }

    List<Value> key(List<String> columns) {
      return columns.map(this::get);
    }
  }

  record Stored(Table table, List<Row> rows) {
    TableSource<Row> source() {
      Map<Integer, List<Row>> buckets =
          rows.sorted(order(table.sortBy()))
              .groupBy(row -> Buckets.idOf(row.key(table.bucketBy()), table.buckets()));
      return TableSource.ofFiles(
          bucket -> buckets.getOrElse(bucket, List.empty()).groupBy(Row::file).values(),
          List::iterator,
          Row::get);
    }
  }

  record Case(List<String> keys, Stored left, Stored right) {}

  private static Arbitrary<List<String>> columnLists() {
    return Arbitraries.of(List.of("i"), List.of("s"), List.of("i", "s"), List.of("s", "i"));
  }

  private static Arbitrary<Value> orNull(Arbitrary<Value> values) {
    return Arbitraries.frequencyOf(
        net.jqwik.api.Tuple.of(5, values), net.jqwik.api.Tuple.of(1, Arbitraries.just(Value.NULL)));
  }

  private static Arbitrary<Stored> stored(List<String> keys) {
    Arbitrary<Row> rows =
        Combinators.combine(
                orNull(Arbitraries.integers().between(-6, 6).map(i -> Value.of(i.intValue()))),
                orNull(Arbitraries.of("", "a", "ab", "é", "\uFFFD", "😀").map(s -> Value.of(s))),
                Arbitraries.integers().between(0, 2))
            .as(Row::new);
    Arbitrary<List<String>> fitting = Arbitraries.just(keys);
    return Combinators.combine(
            Arbitraries.of(1, 2, 3, 4, 6, 8, 12, 16),
            Arbitraries.oneOf(fitting, fitting, fitting, columnLists()),
            Arbitraries.oneOf(fitting, columnLists(), Arbitraries.just(List.<String>empty())),
            rows.list().ofMaxSize(40))
        .as(
            (buckets, bucketBy, sortBy, content) ->
                new Stored(new Table("t", buckets, bucketBy, sortBy), List.ofAll(content)));
  }

  @Provide
  Arbitrary<Case> cases() {
    return columnLists()
        .flatMap(
            keys ->
                Combinators.combine(stored(keys), stored(keys))
                    .as((left, right) -> new Case(keys, left, right)));
  }

  @Property(tries = 1000, seed = "1", edgeCases = EdgeCasesMode.NONE)
  @StatisticsReport(onFailureOnly = true)
  void everyStrategyGivesTheRowsOfANaiveJoin(
      @ForAll("cases") Case given,
      @ForAll Unequal unequal,
      @ForAll Side build,
      @ForAll boolean hash,
      @ForAll boolean filtered) {
    List<Value> wanted = List.of(Value.of(1), Value.of(-2), Value.NULL);
    Function<List<Row>, List<Row>> filter =
        rows -> rows.filter(row -> !filtered || wanted.contains(row.i()));
    Join join =
        Join.of(given.left().table(), given.right().table(), given.keys().map(JoinKey::of))
            .unequal(unequal)
            .shufflePartitions(5)
            .where(Side.LEFT, filtered ? Filter.in("i", wanted) : Filter.ANY);
    JoinPlan plan = (hash ? join.shuffledHash(build) : join).plan();
    TaskInputs<Row> left = plan.left().run(given.left().source());
    TaskInputs<Row> right = plan.right().run(given.right().source());

    List<Tuple2<Option<Row>, Option<Row>>> joined =
        List.range(0, plan.tasks())
            .flatMap(
                task ->
                    fullJoin(
                        filter.apply(read(left, task, plan.left())),
                        read(right, task, plan.right()),
                        given.keys()));

    assertThat(joined.groupBy(row -> row))
        .containsExactlyInAnyOrderElementsOf(
            fullJoin(filter.apply(given.left().rows()), given.right().rows(), given.keys())
                .groupBy(row -> row));
    assertThat(plan.left().orderBy()).isEqualTo(plan.right().orderBy());
    assertThat(plan.fallback().isDefined())
        .isEqualTo(plan.left().exchange() || plan.right().exchange());
    requireEveryStrategy(plan.left());
  }

  private static void requireEveryStrategy(ScanPlan scan) {
    String read =
        scan.coalescedTo()
            .map(tasks -> "coalesce")
            .orElse(scan.dividedTo().map(tasks -> "divide"))
            .getOrElse(scan.exchange() ? "exchange" : "bucket");
    String order = scan.orderBy().isEmpty() ? "none" : scan.sort() ? "sort" : "merge";
    Statistics.collect(read, order);
    Statistics.coverage(
        coverage ->
            List.of("coalesce", "divide", "bucket", "exchange")
                .crossProduct(List.of("none", "sort", "merge"))
                .reject(Tuple.of("exchange", "merge")::equals)
                .forEach(way -> coverage.check(way._1(), way._2()).count(n -> n > 2)));
  }

  private static List<Row> read(TaskInputs<Row> inputs, int task, ScanPlan plan) {
    try (Rows<Row> rows = inputs.open(task)) {
      List<Row> all = Iterator.ofAll(rows).toList();
      assertThat(all.asJava()).isSortedAccordingTo(order(plan.orderBy()));
      return all;
    }
  }

  /** A full outer join shows a row that is lost or doubled even if it matches nothing. */
  private static List<Tuple2<Option<Row>, Option<Row>>> fullJoin(
      List<Row> left, List<Row> right, List<String> keys) {
    return left.flatMap(
            row ->
                matches(row, right, keys)
                    .map(Option::some)
                    .orElse(List.of(Option.<Row>none()))
                    .map(match -> Tuple.of(Option.some(row), match)))
        .appendAll(
            right
                .filter(row -> matches(row, left, keys).isEmpty())
                .map(row -> Tuple.of(Option.none(), Option.some(row))));
  }

  private static List<Row> matches(Row row, List<Row> others, List<String> keys) {
    List<Value> key = row.key(keys);
    return others.filter(other -> !key.exists(Value::isNull) && key.equals(other.key(keys)));
  }

  private static Comparator<Row> order(List<String> columns) {
    return Comparator.comparing(row -> row.key(columns).toJavaArray(Value[]::new), Arrays::compare);
  }
}
