package dev.reshuffle.core.check;

import io.vavr.control.Option;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A reported copy of an output that nothing has voided.
 *
 * @param host the executor's host when it was reported
 * @param receivers set for a copy on an unknown peer
 */
record Copy(String executor, String host, Copy.@Nullable Receivers receivers) {

  /** Who could have received a file: anyone in the cluster of that moment, except its sender. */
  record Receivers(ClusterTruth then, Option<String> sender) {}

  /** Whether this copy shows that the output still exists on an executor that is staying. */
  boolean survivesIn(ClusterTruth now, Predicate<String> eligible) {
    if (receivers == null) {
      return eligible.test(executor) && !now.get(executor).leaving();
    }
    Option<String> sender = receivers.sender();
    return now.keptAReceiverOf(receivers.then(), eligible.and(id -> !sender.contains(id)));
  }
}
