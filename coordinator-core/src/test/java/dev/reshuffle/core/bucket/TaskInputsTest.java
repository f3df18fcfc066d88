package dev.reshuffle.core.bucket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.vavr.collection.Iterator;
import io.vavr.collection.List;
import java.util.ArrayList;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class TaskInputsTest {
  private final ArrayList<String> calls = new ArrayList<>();

  private final class File implements java.util.Iterator<Integer>, AutoCloseable {
    private final int bucket;
    private final Iterator<Integer> rows;

    File(int bucket, Iterator<Integer> rows) {
      this.bucket = bucket;
      this.rows = rows;
      calls.add("open " + bucket);
    }

    @Override
    public boolean hasNext() {
      return rows.hasNext();
    }

    @Override
    public Integer next() {
      return rows.next();
    }

    @Override
    public void close() {
      calls.add("close " + bucket);
    }
  }

  private static Join join(int left, int right) {
    List<String> key = List.of("i");
    return Join.of(
        new Table("a", left, key, key), new Table("b", right, key, key), key.map(JoinKey::of));
  }

  private TaskInputs<Integer> left(Join join, IntFunction<Iterator<Integer>> content) {
    return join.plan()
        .left()
        .run(
            TableSource.<Integer>ofBuckets(
                bucket -> new File(bucket, content.apply(bucket)),
                (row, column) -> Value.of(row.intValue())));
  }

  @Test
  void mergesEndlessFilesAndClosesThemWhenAbandoned() {
    Rows<Integer> rows = left(join(2, 1), bucket -> Iterator.from(bucket, 2)).open(0);
    assertThat(calls).isEmpty();

    assertThat(Iterator.ofAll(rows).take(5).toList()).containsExactly(0, 1, 2, 3, 4);
    rows.close();

    assertThat(calls).containsExactlyInAnyOrder("open 0", "open 1", "close 0", "close 1");
    assertThat(rows.hasNext()).isFalse();
  }

  @Test
  void withoutAnOrderOneFileIsOpenAtATime() {
    try (Rows<Integer> rows = left(join(2, 1).shuffledHash(Side.RIGHT), Iterator::of).open(0)) {
      assertThat(Iterator.ofAll(rows).toList()).containsExactly(0, 1);
    }

    assertThat(calls).containsExactly("open 0", "close 0", "open 1", "close 1");
  }

  @Test
  void anExchangeReadsTheTableOnce() {
    TaskInputs<Integer> inputs = left(join(2, 3), Iterator::of);

    assertThat(List.range(0, 3).flatMap(task -> Iterator.ofAll(inputs.open(task))))
        .containsExactlyInAnyOrder(0, 1);
    assertThat(calls).containsExactly("open 0", "close 0", "open 1", "close 1");
  }

  @Test
  void refusesAFileThatIsNotSorted() {
    try (Rows<Integer> rows = left(join(1, 1), bucket -> Iterator.of(2, 1)).open(0)) {
      assertThatIllegalStateException()
          .isThrownBy(rows::next)
          .withMessageContaining("(2) comes before (1)");
    }
  }
}
