package dev.reshuffle.store.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.Fold;
import dev.reshuffle.core.State;
import dev.reshuffle.core.event.BlockCounts;
import dev.reshuffle.core.event.BlocksRegistered;
import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.Envelope;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.EvidenceMissing;
import dev.reshuffle.core.event.ExecutorDecommissioning;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.ExecutorRemoved;
import dev.reshuffle.core.event.HistoryStarted;
import dev.reshuffle.core.event.HostRemoved;
import dev.reshuffle.core.event.OutputRegistered;
import dev.reshuffle.core.event.OutputRelocated;
import dev.reshuffle.core.event.OutputRepaired;
import dev.reshuffle.core.event.OutputUnregistered;
import dev.reshuffle.core.event.RddRegistered;
import dev.reshuffle.core.event.RddRemoved;
import dev.reshuffle.core.event.RddSealed;
import dev.reshuffle.core.event.ReplicaDropped;
import dev.reshuffle.core.event.ReplicaReported;
import dev.reshuffle.core.event.ShuffleCleared;
import dev.reshuffle.core.event.ShuffleRegistered;
import dev.reshuffle.core.event.ShuffleRemoved;
import dev.reshuffle.core.event.Sizes;
import dev.reshuffle.core.event.TableRegistered;
import dev.reshuffle.core.event.TableRemoved;
import dev.reshuffle.core.rules.Preset;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.core.rules.Switch;
import dev.reshuffle.store.history.History;
import dev.reshuffle.store.log.StoredLog;
import io.vavr.collection.List;
import io.vavr.collection.TreeMap;
import io.vavr.control.Option;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import java.util.Random;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;

/** Histories for tests of the log. */
public final class Histories {
  private Histories() {}

  /** A history in memory. */
  public record Listed(Rules rules, Option<String> application, List<Entry> entries)
      implements History {
    @Override
    public void forEach(ObjLongConsumer<Entry> reader) {
      entries.forEachWithIndex(reader::accept);
    }
  }

  public static History of(Rules rules, List<? extends Event> events) {
    return new Listed(rules, Option.none(), events.map(Entry::of));
  }

  public static List<Entry> entries(History history) {
    ArrayList<Entry> entries = new ArrayList<>();
    history.forEach(
        (entry, position) -> {
          assertThat(position).isEqualTo(entries.size());
          entries.add(entry);
        });
    return List.ofAll(entries);
  }

  /** The events that were submitted to the coordinators of a log. */
  public static List<Event> submitted(Path log) {
    return entries(StoredLog.open(log)).map(Entry::event).tail();
  }

  public static State fold(Rules rules, Iterable<? extends Event> events) {
    Fold fold = new Fold(rules, State.EMPTY);
    events.forEach(fold::apply);
    return fold.state();
  }

  /** The first events of an endless history of shuffles, replicas and lost executors. */
  public static List<Event> busy(int events) {
    return List.range(0, events).map(Histories::busyEvent);
  }

  /** One event of {@link #busy}, which follows from its index alone. */
  public static Event busyEvent(long index) {
    Random random = new Random(index * 0x9E3779B97F4A7C15L);
    int shuffle = (int) (index / 100);
    int map = random.nextInt(40);
    long mapId = shuffle * 100L + map;
    String executor = String.valueOf(random.nextInt(8));
    if (index % 100 == 0) {
      return new ShuffleRegistered(shuffle, 40, 3);
    }
    if (index % 100 == 50) {
      return new ShuffleRemoved(Math.floorMod(shuffle - 3, 1_000_000));
    }
    return switch (random.nextInt(12)) {
      case 0 -> new ExecutorRemoved(executor);
      case 1, 2, 3 -> new ExecutorRegistered(executor, "host-" + executor);
      case 4, 5 -> new OutputRelocated(shuffle, mapId, executor);
      case 6 -> new ReplicaReported(random.nextInt(3), map, executor, random.nextInt(2));
      default -> new OutputRegistered(shuffle, map, mapId, executor, Sizes.of(index, 0, 70_000));
    };
  }

  /** Every type of event, with and without its optional fields. The stored fixture holds this. */
  public static History everyType() {
    Rules rules = Rules.of(Preset.SPARK_4_3).with(Switch.SEAL_TOMBSTONES, false);
    long[] wide = LongStream.range(0, 2001).map(i -> i == 7 ? 1L << 30 : i % 3 * 500).toArray();
    List<Event> events =
        List.of(
            new HistoryStarted(rules, Option.some("app-1")),
            new EvidenceMissing("seals", "naïve 日本語 😀"),
            new ExecutorRegistered("1", "a"),
            new ExecutorRegistered("2", "b"),
            new ExecutorDecommissioning("1"),
            new ShuffleRegistered(0, 4, Option.some(3), Option.some(9), true),
            new ShuffleRegistered(1, 1, Option.none(), Option.none(), false),
            new OutputRegistered(0, 0, 17, "1", Option.some(Sizes.of(0, 1, 9000)), Option.some(5L)),
            new OutputRegistered(0, -1, Long.MIN_VALUE, "1"),
            new OutputRegistered(1, 0, Long.MAX_VALUE, "2", Sizes.of(wide)),
            new OutputRelocated(0, 17, "2", Option.some("1")),
            new OutputRelocated(0, 18, "2"),
            new OutputRepaired(0, 1, 18, "2"),
            new OutputUnregistered(0, 2, "1"),
            new BlocksRegistered(0, 0, 17, BlockCounts.of(Map.of(0, 2, 1, 2, 900, 1))),
            new ShuffleCleared(1),
            new ShuffleCleared(1, Option.some(-4L)),
            new ShuffleRemoved(1),
            new RddRegistered(3),
            new ReplicaReported(3, 0, "1"),
            new ReplicaReported(3, 1, "2", -77),
            new ReplicaDropped(3, 0, "1"),
            new RddSealed(3, TreeMap.of(1, -77L, 5, 8L)),
            new RddSealed(4),
            new RddRemoved(4),
            new TableRegistered("sales", 8, List.of("a", "b"), List.of("a")),
            new TableRemoved("sales"),
            new ExecutorRemoved("1", ExecutorRemoved.Scope.OUTPUTS, true, Option.some("fetch")),
            new ExecutorRemoved("1", ExecutorRemoved.Scope.BLOCKS),
            new ExecutorRemoved("1"),
            new HostRemoved("a"));
    return new Listed(
        rules, Option.some("app-1"), events.zipWithIndex((e, i) -> new Entry(e, envelope(i))));
  }

  private static Envelope envelope(int index) {
    Envelope timed = Envelope.EMPTY.withTime(1_798_000_000_000L - 1000L * (index % 7));
    return switch (index % 4) {
      case 0 -> Envelope.EMPTY;
      case 1 -> timed.withSource("driver.log", index).withId("e" + index);
      case 2 -> Envelope.EMPTY.withChannel("peer").withAfter(List.of("e" + (index - 1)));
      default -> timed.withSource("events_1", index).withChannel("scheduler");
    };
  }
}
