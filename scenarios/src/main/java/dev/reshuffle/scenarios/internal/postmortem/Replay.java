package dev.reshuffle.scenarios.internal.postmortem;

import dev.reshuffle.core.Fold;
import dev.reshuffle.core.State;
import dev.reshuffle.core.check.Audit;
import dev.reshuffle.core.check.Verdict;
import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.EvidenceMissing;
import dev.reshuffle.core.event.HistoryStarted;
import dev.reshuffle.core.event.OutputRepaired;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.store.history.History;
import io.vavr.control.Option;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;

/**
 * A history under the rules that it is to be replayed with, which need not be its own.
 *
 * @param recorded the history as its source has it
 * @param rules the rules to apply
 */
public record Replay(History recorded, Rules rules) implements History {

  @Override
  public Option<String> application() {
    return recorded.application();
  }

  /**
   * Gives the recorded entries, with these rules in place of those that the history started under.
   */
  @Override
  public void forEach(ObjLongConsumer<Entry> reader) {
    recorded.forEach((entry, position) -> reader.accept(restated(entry), position));
  }

  /** Runs the reducer over the history, and hands each event with its outcome to the reader. */
  public void moments(Consumer<Moment> reader) {
    Fold fold = new Fold(rules, State.EMPTY);
    forEach(
        (entry, position) -> reader.accept(new Moment(position, entry, fold.apply(entry.event()))));
  }

  /** Runs the reducer and the checker over the history. */
  public Verdict check() {
    Audit audit = new Audit(rules);
    recorded.forEach((entry, position) -> audit.apply(entry.event()));
    return audit.finish();
  }

  /**
   * The event, unless it is a repair. That answered a fault of the recorded run, and would not have
   * happened under other rules. An event without effect keeps its position.
   */
  static Event unrepaired(Event event) {
    return event instanceof OutputRepaired ? new EvidenceMissing("repair", "left out") : event;
  }

  /** This entry as it reads under these rules. */
  public Entry restated(Entry entry) {
    return entry.event() instanceof HistoryStarted start
        ? new Entry(new HistoryStarted(rules, start.application()), entry.envelope())
        : entry;
  }
}
