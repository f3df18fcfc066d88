package dev.reshuffle.core.internal.executors;

import dev.reshuffle.core.event.ExecutorDecommissioning;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.internal.collect.NameMap;
import io.vavr.collection.HashMap;
import io.vavr.collection.HashSet;
import io.vavr.collection.Map;
import io.vavr.collection.Set;
import io.vavr.collection.Traversable;

/**
 * Every executor that an event has spoken of. A removed one stays, to screen its late reports.
 *
 * @param byId the executors
 * @param everOnHost the ids that have registered on each host at any time
 */
public record Executors(NameMap<Executor> byId, Map<String, Set<String>> everOnHost) {
  /** No executors. */
  public static final Executors NONE = new Executors(NameMap.empty(), HashMap.empty());

  /** What is known of an id, which may be nothing. */
  public Executor get(String id) {
    Executor known = byId.get(id);
    return known != null ? known : Executor.unheardOf(id);
  }

  /** The ids that may have files on a host. */
  public Set<String> everOn(String host) {
    return everOnHost.getOrElse(host, HashSet.empty());
  }

  /** Whether the executor is among the holders, and no other holder is staying. */
  public boolean isSoleHolder(String id, Traversable<String> holders) {
    return holders.contains(id)
        && holders.forAll(other -> other.equals(id) || get(other).leaving());
  }

  /** Applies a registration. */
  public Executors register(ExecutorRegistered event) {
    return new Executors(
        byId.put(event.executor(), get(event.executor()).registeredOn(event.host())),
        everOnHost.put(event.host(), everOn(event.host()).add(event.executor())));
  }

  /** Applies a decommission notice. */
  public Executors decommission(ExecutorDecommissioning event) {
    return with(get(event.executor()).decommissioning());
  }

  /** Applies a removal. */
  public Executors remove(ExecutorRemoved event) {
    return with(get(event.executor()).removed(event));
  }

  private Executors with(Executor executor) {
    return new Executors(byId.put(executor.address().executor(), executor), everOnHost);
  }
}
