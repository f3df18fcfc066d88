package dev.reshuffle.core;

import static dev.reshuffle.core.SmallCluster.registered;
import static dev.reshuffle.core.SmallCluster.relocated;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.check.Checked;
import dev.reshuffle.core.check.Checker;
import dev.reshuffle.core.check.Finding;
import dev.reshuffle.core.check.FindingKind;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.ExecutorDecommissioning;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.ExecutorRemoved.Scope;
import dev.reshuffle.core.event.HostRemoved;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRelocated;
import dev.reshuffle.core.event.OutputRepaired;
import dev.reshuffle.core.event.OutputUnregistered;
import dev.reshuffle.core.event.RddRegistered;
import dev.reshuffle.core.event.RddRemoved;
import dev.reshuffle.core.event.ReplicaDropped;
import dev.reshuffle.core.event.ReplicaReported;
import dev.reshuffle.core.event.ShuffleCleared;
import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.event.ShuffleRemoved;
import dev.reshuffle.core.rules.Rules;
import io.vavr.collection.List;
import io.vavr.control.Option;
import org.junit.jupiter.api.Test;

/** The checker must see a fault at the event where it shows. Here the state is wrong on cue. */
class CheckerTimingTest {
  private static final Event REPLICA = new ReplicaReported(0, 0, "A", 1);
  private static final Event MOVED = relocated(1, "B");
  private static final Event REGISTERED = registered(1, "A");
  private static final List<Event> GIVEN =
      List.of(
          new ExecutorRegistered("A", "a"),
          new ExecutorRegistered("B", "b"),
          new ShuffleRegistered(0, 1, 1));

  private Checker checker = Checker.EMPTY;
  private State state = State.EMPTY;
  private long position;

  @Test
  void aLossShowsAtAnyEventThatTouchesAHolder() {
    List<Event> touches =
        List.of(
            new OutputUnregistered(0, 0, "A"),
            new HostRemoved("a"),
            new ExecutorDecommissioning("A"),
            new OutputRepaired(0, 0, 1, "A"));
    for (Event touch : touches) {
      follow(REGISTERED, MOVED);
      assertThat(kinds(touch, State.EMPTY))
          .as("%s", touch)
          .containsExactly(FindingKind.LOST_OUTPUT);
    }
  }

  @Test
  void aCopyThatTheEventVoidsIsNoLoss() {
    for (Event loss : List.of(new OutputUnregistered(0, 0, "B"), new HostRemoved("b"))) {
      follow(REGISTERED, MOVED);
      assertThat(kinds(loss, State.EMPTY)).as("%s", loss).isEmpty();
    }
  }

  @Test
  void aCopyCountsAgainWhenItsExecutorReturnsFromLeaving() {
    Event again = new ExecutorRegistered("B", "b");
    follow(REGISTERED, MOVED, new ExecutorDecommissioning("B"));
    assertThat(kinds(again, State.EMPTY)).isEmpty();

    follow(
        REGISTERED,
        MOVED,
        new ExecutorDecommissioning("B"),
        new ExecutorRemoved("B", Scope.BLOCKS));
    assertThat(kinds(again, State.EMPTY)).containsExactly(FindingKind.LOST_OUTPUT);
  }

  @Test
  void anUnknownPeerIsNoExecutorThatWasLeavingOrHasLostItsHost() {
    Event blind = relocated(1, OutputRelocated.UNKNOWN_PEER);
    follow(REGISTERED, new ExecutorRemoved("B"), blind);
    assertThat(kinds(new ExecutorRemoved("A"), State.EMPTY)).isEmpty();

    follow(REGISTERED, blind);
    assertThat(kinds(new HostRemoved("a"), State.EMPTY)).containsExactly(FindingKind.LOST_OUTPUT);
    follow(REGISTERED, blind, new HostRemoved("b"));
    assertThat(kinds(new ExecutorRemoved("A"), State.EMPTY)).isEmpty();
  }

  @Test
  void anEventThatTheStateIgnoresIsFoundAtOnce() {
    follow(REGISTERED);
    assertThat(kinds(new ShuffleCleared(0), state)).containsExactly(FindingKind.STALE_OUTPUT);
    follow(REGISTERED, MOVED);
    assertThat(kinds(new ExecutorRemoved("B"), state)).containsExactly(FindingKind.DEAD_LOCATION);
    follow(REPLICA);
    assertThat(kinds(new ExecutorRemoved("A"), state)).containsExactly(FindingKind.DEAD_LOCATION);
  }

  @Test
  void theFirstMapIdItselfCountsAndAnIndexPastTheEndDoesNot() {
    follow(new ShuffleCleared(0, Option.some(1L)));
    assertThat(kinds(REGISTERED, State.EMPTY)).containsExactly(FindingKind.LOST_OUTPUT);
    follow(new ShuffleCleared(0, Option.some(1L)), REGISTERED, MOVED);
    assertThat(kinds(new ExecutorRemoved("A"), State.EMPTY))
        .containsExactly(FindingKind.LOST_OUTPUT);
    follow();
    assertThat(kinds(new OutputRegistered(0, 1, 1, "A"), State.EMPTY)).isEmpty();
  }

  @Test
  void anAttemptThatRegistersAfterAClearCanBeLostAnew() {
    follow();
    kinds(REGISTERED, State.EMPTY);
    assertThat(kinds(REGISTERED, State.EMPTY)).isEmpty();
    kinds(new ShuffleCleared(0), State.EMPTY);
    assertThat(kinds(REGISTERED, State.EMPTY)).containsExactly(FindingKind.LOST_OUTPUT);
  }

  @Test
  void aBlockIsJudgedAtItsReportItsDropAndTheSweep() {
    follow(REPLICA);
    State holding = state;
    Event[] removed = {new RddRemoved(0)};
    follow(removed);
    assertThat(kinds(REPLICA, holding)).containsExactly(FindingKind.LEAK);
    follow(removed);
    assertThat(kinds(new ReplicaDropped(0, 0, "A"), holding)).containsExactly(FindingKind.LEAK);
    follow(REPLICA, new ExecutorRemoved("A"));
    assertThat(checker.sweep(position, holding).map(Finding::kind))
        .containsExactly(FindingKind.DEAD_LOCATION);
  }

  @Test
  void aRepairNamesTheMapOfAnAttemptThatNeverRegistered() {
    follow(new OutputRepaired(0, 0, 1, "A"));

    assertThat(kinds(MOVED, State.EMPTY)).containsExactly(FindingKind.LOST_OUTPUT);
  }

  @Test
  void theSweepFindsWhatNoEventTouched() {
    follow(REGISTERED);
    State holding = state;
    assertThat(checker.sweep(position, State.EMPTY).map(Finding::kind))
        .containsExactly(FindingKind.LOST_OUTPUT);
    follow(new ShuffleRemoved(0));
    assertThat(checker.sweep(position, holding).map(Finding::kind))
        .containsExactly(FindingKind.LEAK);
  }

  @Test
  void checkersAreEqualOnlyIfTheSameWasTrue() {
    List<Checker> each =
        List.of(
                new RddRegistered(0),
                REGISTERED,
                REPLICA,
                new ExecutorRemoved("A"),
                new ShuffleRemoved(0))
            .map(this::follow);

    assertThat(each).doesNotHaveDuplicates();
    each.zip(each.tail()).forEach(pair -> assertThat(pair._1()).isNotEqualTo(pair._2()));
    assertThat(follow(REGISTERED, REPLICA)).isEqualTo(follow(REPLICA, REGISTERED));
  }

  /** Starts afresh, and follows the events with a state that is right. */
  private Checker follow(Event... events) {
    checker = Checker.EMPTY;
    state = State.EMPTY;
    position = 0;
    for (Event event : GIVEN.appendAll(List.of(events))) {
      state = Reducer.reduce(Rules.STRICT, state, event).state();
      assertThat(kinds(event, state)).isEmpty();
    }
    return checker;
  }

  private List<FindingKind> kinds(Event event, State shown) {
    Checked checked = checker.after(position++, event, shown);
    checker = checked.checker();
    return checked.findings().map(Finding::kind);
  }
}
