package dev.reshuffle.core.bucket;

import io.vavr.collection.List;

/** A row with its sort key, which is worked out once and compared many times. */
record Keyed<R>(List<Value> key, R row) {

  static int compare(Keyed<?> first, Keyed<?> second) {
    List<Value> others = second.key();
    for (Value value : first.key()) {
      int order = value.compareTo(others.head());
      if (order != 0) {
        return order;
      }
      others = others.tail();
    }
    return 0;
  }
}
