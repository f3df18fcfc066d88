package dev.reshuffle.core.event;

import io.vavr.collection.List;
import io.vavr.collection.SortedMap;
import io.vavr.control.Option;
import org.jspecify.annotations.Nullable;

/** The checks that keep a malformed event from being constructed. */
final class Fields {
  private Fields() {}

  static void present(String field, @Nullable Object value) {
    if (value == null
        || (value instanceof Option<?> option && option.isDefined() && option.get() == null)) {
      throw new MalformedEventException(field, "must not be null");
    }
  }

  static void name(String field, String value) {
    present(field, value);
    if (value.isEmpty()) {
      throw new MalformedEventException(field, "must not be empty");
    }
  }

  static void names(String field, List<String> values) {
    present(field, values);
    values.forEach(value -> name(field, value));
  }

  static void someNames(String field, List<String> values) {
    names(field, values);
    if (values.isEmpty()) {
      throw new MalformedEventException(field, "must not be empty");
    }
  }

  static void atLeast(long least, String field, long value) {
    if (value < least) {
      throw new MalformedEventException(field, "must be at least " + least + ", but is " + value);
    }
  }

  static void notNegative(String field, Option<? extends Number> value) {
    present(field, value);
    if (value.isDefined()) {
      atLeast(0, field, value.get().longValue());
    }
  }

  static void partitions(String field, SortedMap<Integer, Long> byPartition) {
    present(field, byPartition);
    byPartition.forEach(
        (partition, value) -> {
          present(field, value);
          if (partition < 0) {
            throw new MalformedEventException(field, "names the negative partition " + partition);
          }
        });
  }
}
