package dev.reshuffle.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.Fold;
import dev.reshuffle.core.State;
import dev.reshuffle.core.check.Audit;
import dev.reshuffle.core.check.Verdict;
import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.spark.apps.DriverState;
import dev.reshuffle.store.log.StoredLog;
import io.vavr.collection.Vector;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.NavigableSet;
import java.util.TreeSet;

/** A log that the plugin wrote, read back. */
public record Recorded(Path folder, Rules rules, Vector<Entry> entries) {
  /** The only log under a {@code spark.reshuffle.dir}. */
  public static Recorded in(Path directory) {
    File[] folders = directory.toFile().listFiles();
    assertThat(folders).hasSize(1);
    StoredLog log = StoredLog.open(folders[0].toPath());
    ArrayList<Entry> entries = new ArrayList<>();
    log.forEach((entry, position) -> entries.add(entry));
    return new Recorded(folders[0].toPath(), log.rules(), Vector.ofAll(entries));
  }

  public Vector<Event> events() {
    return entries.map(Entry::event);
  }

  public <E extends Event> Vector<E> events(Class<E> type) {
    return events().filter(type::isInstance).map(type::cast);
  }

  /** The log up to and including a position. */
  public Recorded until(int position) {
    return new Recorded(folder, rules, entries.take(position + 1));
  }

  public Verdict verdict() {
    Audit audit = new Audit(rules);
    events().forEach(audit::apply);
    return audit.finish();
  }

  public State state() {
    Fold fold = new Fold(rules, State.EMPTY);
    events().forEach(fold::apply);
    return fold.state();
  }

  /** A state in the words of {@link DriverState}. */
  public static NavigableSet<String> describe(State state) {
    NavigableSet<String> lines = new TreeSet<>();
    for (var shuffle : state.shuffles()) {
      lines.add(DriverState.shuffle(shuffle.shuffle(), shuffle.maps()));
      state
          .outputs(shuffle.shuffle())
          .map(it -> DriverState.output(it.shuffle(), it.mapIndex(), it.mapId(), it.executor()))
          .forEach(lines::add);
    }
    for (var block : state.blocks()) {
      int rdd = block.rdd();
      block.executors().forEach(it -> lines.add(DriverState.replica(rdd, block.partition(), it)));
      block.seal().forEach(it -> lines.add(DriverState.seal(rdd, block.partition(), it)));
    }
    return lines;
  }
}
