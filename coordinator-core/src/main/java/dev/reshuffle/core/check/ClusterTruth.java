package dev.reshuffle.core.check;

import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.HostRemoved;
import dev.reshuffle.core.internal.collect.NameMap;
import io.vavr.collection.HashSet;
import io.vavr.collection.List;
import io.vavr.collection.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What was true of the executors. */
record ClusterTruth(NameMap<ClusterTruth.Member> members) {
  static final ClusterTruth EMPTY = new ClusterTruth(NameMap.empty());

  /**
   * One executor id.
   *
   * @param here just a copy on it, at its latest host; most outputs share this list
   * @param hosts all that it has registered on
   * @param wipes how often its shuffle files were removed
   * @param outputsDeath set while it is dead for shuffle files
   * @param blocksDeath set while it is dead for cached blocks
   */
  record Member(
      List<Copy> here,
      Set<String> hosts,
      boolean leaving,
      int wipes,
      @Nullable Trail outputsDeath,
      @Nullable Trail blocksDeath) {

    static Member unheardOf(String id) {
      return new Member(List.of(new Copy(id, "", null)), HashSet.empty(), false, 0, null, null);
    }

    String id() {
      return here.head().executor();
    }

    boolean isDead() {
      return outputsDeath != null || blocksDeath != null;
    }

    boolean canReceive() {
      return !hosts.isEmpty() && !leaving && !isDead();
    }

    Member wiped() {
      return new Member(here, hosts, leaving, wipes + 1, outputsDeath, blocksDeath);
    }
  }

  Member get(String executor) {
    Member member = members.get(executor);
    return member != null ? member : Member.unheardOf(executor);
  }

  List<String> everOn(String host) {
    return members
        .values()
        .filter(it -> it.hosts().contains(host))
        .map(Member::id)
        .toList()
        .sorted();
  }

  /**
   * Whether an executor that could receive a file back then would still have it, and is staying.
   */
  boolean keptAReceiverOf(ClusterTruth then, Predicate<String> eligible) {
    return then.members
        .values()
        .filter(was -> was.canReceive() && eligible.test(was.id()))
        .exists(was -> get(was.id()).wipes() == was.wipes() && !get(was.id()).leaving());
  }

  ClusterTruth register(ExecutorRegistered event) {
    Member old = get(event.executor());
    List<Copy> here = List.of(new Copy(event.executor(), event.host(), null));
    boolean leaving = old.leaving() && !old.isDead();
    return with(new Member(here, old.hosts().add(event.host()), leaving, old.wipes(), null, null));
  }

  ClusterTruth leaving(String executor) {
    Member old = get(executor);
    return with(
        new Member(
            old.here(), old.hosts(), true, old.wipes(), old.outputsDeath(), old.blocksDeath()));
  }

  ClusterTruth remove(ExecutorRemoved event, Trail here) {
    Member old = get(event.executor());
    boolean outputsDie = !event.alive() && event.scope().coversOutputs();
    boolean blocksDie = !event.alive() && event.scope().coversBlocks();
    Member now =
        new Member(
            old.here(),
            old.hosts(),
            old.leaving(),
            old.wipes(),
            outputsDie && old.outputsDeath() == null ? here : old.outputsDeath(),
            blocksDie && old.blocksDeath() == null ? here : old.blocksDeath());
    return with(event.scope().coversOutputs() ? now.wiped() : now);
  }

  ClusterTruth remove(HostRemoved event) {
    return everOn(event.host()).foldLeft(this, (rest, id) -> rest.with(get(id).wiped()));
  }

  private ClusterTruth with(Member member) {
    return new ClusterTruth(members.put(member.id(), member));
  }
}
