package dev.reshuffle.scenarios.internal.cluster;

import dev.reshuffle.core.event.Entry;
import dev.reshuffle.core.event.Envelope;
import dev.reshuffle.core.event.Event;
import io.vavr.collection.List;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The reports on their way to the driver. One is late if its channel or a cause holds it up. */
final class Wire {
  /**
   * The scheduler's loop. It handles reports in the order in which they were sent, so what it will
   * discard is known when a report is sent.
   */
  static final String SCHEDULER = "scheduler";

  private final ArrayList<Report> reports = new ArrayList<>();
  private final Map<String, Report> lastOnChannel = new HashMap<>();

  /** A report that was sent. */
  static final class Report {
    private final Event event;
    private final String channel;
    private final List<Report> causes;
    private final int arrival;
    private int number;

    private Report(Event event, String channel, List<Report> causes, int arrival) {
      this.event = event;
      this.channel = channel;
      this.causes = causes;
      this.arrival = arrival;
    }
  }

  /** Sends a report that cannot arrive before any of its causes. Null stands for no cause. */
  Report send(Move move, String channel, Event event, @Nullable Report... after) {
    Report previous = lastOnChannel.get(channel);
    int arrival = Math.max(move.arrival(), previous == null ? 0 : previous.arrival);
    List<Report> causes = List.empty();
    for (Report cause : after) {
      if (cause != null && !cause.channel.equals(channel) && !causes.contains(cause)) {
        causes = causes.append(cause);
        arrival = Math.max(arrival, cause.arrival);
      }
    }
    Report report = new Report(event, channel, causes, arrival);
    reports.add(report);
    lastOnChannel.put(channel, report);
    return report;
  }

  /** All reports as they arrive, with ids for those that are causes. It ends the run. */
  List<Entry> deliver() {
    reports.sort(Comparator.comparingInt(report -> report.arrival));
    int numbered = 0;
    for (Report report : reports) {
      for (Report cause : report.causes) {
        cause.number = cause.number == 0 ? ++numbered : cause.number;
      }
    }
    return List.ofAll(reports).map(Wire::entry);
  }

  private static Entry entry(Report report) {
    Option<String> id = report.number == 0 ? Option.none() : Option.some("e" + report.number);
    List<String> after = report.causes.map(cause -> "e" + cause.number);
    return new Entry(
        report.event,
        new Envelope(Option.none(), Option.none(), Option.some(report.channel), id, after));
  }
}
