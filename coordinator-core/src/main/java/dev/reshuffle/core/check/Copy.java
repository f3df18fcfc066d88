package dev.reshuffle.core.check;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A reported copy of an output that nothing has voided.
 *
 * @param host the executor's host when it was reported
 * @param receivers for a copy on an unknown peer, the cluster in which it was made
 */
record Copy(String executor, String host, @Nullable Cluster receivers) {

  /** Whether this copy shows that the output still exists on an executor that is staying. */
  boolean survivesIn(Cluster now, Predicate<String> eligible) {
    return receivers == null
        ? eligible.test(executor) && !now.get(executor).leaving()
        : now.keptAReceiverOf(receivers, eligible);
  }
}
