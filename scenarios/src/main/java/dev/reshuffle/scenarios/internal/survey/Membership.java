package dev.reshuffle.scenarios.internal.survey;

import static java.util.Objects.requireNonNull;

import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.ExecutorDecommissioning;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.HostRemoved;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRelocated;
import dev.reshuffle.core.event.ReplicaReported;
import dev.reshuffle.scenarios.internal.order.Positions;
import io.vavr.collection.List;
import io.vavr.control.Option;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The events of a recording that are about executors and their hosts. */
final class Membership {
  private final Recording recording;
  private final Map<String, Member> members = new HashMap<>();
  private final Map<String, Positions> hostRemovals = new HashMap<>();
  private final List<Member> longestStayingFirst;

  private static final class Member {
    final String id;
    final Positions events = new Positions();
    List<String> hosts = List.empty();
    int joined = Integer.MAX_VALUE;
    int departed = Integer.MAX_VALUE;

    Member(String id) {
      this.id = id;
    }
  }

  Membership(Recording recording) {
    this.recording = recording;
    for (int position = 0; position < recording.size(); position++) {
      Event event = recording.event(position);
      if (event instanceof ExecutorRegistered it) {
        Member member = noted(it.executor(), position);
        member.joined = Math.min(member.joined, position);
        member.hosts = member.hosts.remove(it.host()).prepend(it.host());
      } else if (event instanceof ExecutorDecommissioning it) {
        depart(noted(it.executor(), position), position);
      } else if (event instanceof ExecutorRemoved it) {
        depart(noted(it.executor(), position), position);
      } else if (event instanceof HostRemoved it) {
        hostRemovals.computeIfAbsent(it.host(), unused -> new Positions()).add(position);
      }
    }
    longestStayingFirst =
        List.ofAll(members.values())
            .sorted(
                Comparator.<Member>comparingInt(it -> -it.departed)
                    .thenComparingInt(it -> it.joined));
  }

  /** All that happens to the executors that some reports name, and to their hosts. */
  Positions eventsOfHolders(Positions reports) {
    Set<String> holders = new LinkedHashSet<>();
    int toUnknownPeer = -1;
    for (int report = 0; report < reports.size(); report++) {
      Event event = recording.event(reports.get(report));
      holder(event).forEach(holders::add);
      if (event instanceof OutputRelocated it
          && it.executor().equals(OutputRelocated.UNKNOWN_PEER)) {
        toUnknownPeer = reports.get(report);
      }
    }
    if (toUnknownPeer >= 0) {
      standIn(toUnknownPeer, holders).forEach(holders::add);
    }
    Positions events = new Positions();
    List<String> lostHosts = List.empty();
    for (String holder : holders) {
      Member member = members.get(holder);
      if (member != null) {
        events.addAll(member.events);
        lostHosts = lostHosts.prependAll(member.hosts.filter(hostRemovals::containsKey));
      }
    }
    if (!lostHosts.isEmpty()) {
      lostHosts.distinct().forEach(host -> events.addAll(requireNonNull(hostRemovals.get(host))));
    }
    return events;
  }

  /** A copy on an unknown peer counts while any receiver survives, so the last to go decides. */
  private Option<String> standIn(int relocation, Set<String> taken) {
    return longestStayingFirst
        .find(it -> it.joined < relocation && !taken.contains(it.id))
        .map(it -> it.id);
  }

  private static Option<String> holder(Event event) {
    if (event instanceof OutputRegistered it) {
      return Option.some(it.executor());
    } else if (event instanceof OutputRelocated it) {
      return Option.some(it.executor());
    } else if (event instanceof ReplicaReported it) {
      return Option.some(it.executor());
    }
    return Option.none();
  }

  private Member noted(String executor, int position) {
    Member member = members.computeIfAbsent(executor, Member::new);
    member.events.add(position);
    return member;
  }

  private static void depart(Member member, int position) {
    member.departed = Math.min(member.departed, position);
  }
}
