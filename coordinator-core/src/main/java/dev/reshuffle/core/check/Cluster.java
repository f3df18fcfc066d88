package dev.reshuffle.core.check;

import dev.reshuffle.core.event.ExecutorDecommissioning;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.HostRemoved;
import io.vavr.collection.HashMap;
import io.vavr.collection.List;
import io.vavr.collection.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What was true of the executors. */
record Cluster(Map<String, Cluster.Member> members) {
  static final Cluster EMPTY = new Cluster(HashMap.empty());

  /**
   * One executor id.
   *
   * @param hosts all that it has registered on, the latest first
   * @param wipes how often its shuffle files were removed
   * @param outputsDeath set while it is dead for shuffle files
   * @param blocksDeath set while it is dead for cached blocks
   */
  record Member(
      List<String> hosts,
      boolean leaving,
      int wipes,
      @Nullable Trail outputsDeath,
      @Nullable Trail blocksDeath) {
    static final Member UNHEARD_OF = new Member(List.empty(), false, 0, null, null);

    String host() {
      return hosts.isEmpty() ? "" : hosts.head();
    }

    boolean isDead() {
      return outputsDeath != null || blocksDeath != null;
    }

    boolean canReceive() {
      return !hosts.isEmpty() && !leaving && !isDead();
    }

    Member wiped() {
      return new Member(hosts, leaving, wipes + 1, outputsDeath, blocksDeath);
    }
  }

  Member get(String executor) {
    return members.getOrElse(executor, Member.UNHEARD_OF);
  }

  List<String> everOn(String host) {
    return members.filterValues(member -> member.hosts().contains(host)).keySet().toList().sorted();
  }

  /**
   * Whether an executor that could receive a file back then would still have it, and is staying.
   */
  boolean keptAReceiverOf(Cluster then, Predicate<String> eligible) {
    return then.members.exists(
        entry -> {
          Member now = get(entry._1());
          return entry._2().canReceive()
              && eligible.test(entry._1())
              && now.wipes() == entry._2().wipes()
              && !now.leaving();
        });
  }

  Cluster without(String executor) {
    return new Cluster(members.remove(executor));
  }

  Cluster register(ExecutorRegistered event) {
    Member old = get(event.executor());
    List<String> hosts = old.hosts().remove(event.host()).prepend(event.host());
    return with(
        event.executor(),
        new Member(hosts, old.leaving() && !old.isDead(), old.wipes(), null, null));
  }

  Cluster decommission(ExecutorDecommissioning event) {
    Member old = get(event.executor());
    return with(
        event.executor(),
        new Member(old.hosts(), true, old.wipes(), old.outputsDeath(), old.blocksDeath()));
  }

  Cluster remove(ExecutorRemoved event, Trail here) {
    Member old = get(event.executor());
    boolean outputsDie = !event.alive() && event.scope().coversOutputs();
    boolean blocksDie = !event.alive() && event.scope().coversBlocks();
    Member now =
        new Member(
            old.hosts(),
            old.leaving(),
            old.wipes(),
            outputsDie && old.outputsDeath() == null ? here : old.outputsDeath(),
            blocksDie && old.blocksDeath() == null ? here : old.blocksDeath());
    return with(event.executor(), event.scope().coversOutputs() ? now.wiped() : now);
  }

  Cluster remove(HostRemoved event) {
    return everOn(event.host()).foldLeft(this, (rest, id) -> rest.with(id, get(id).wiped()));
  }

  private Cluster with(String executor, Member member) {
    return new Cluster(members.put(executor, member));
  }
}
