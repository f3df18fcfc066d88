package dev.reshuffle.store.internal.spark.eventlog;

import dev.reshuffle.store.history.BadInputException;
import dev.reshuffle.store.internal.input.Slice;
import dev.reshuffle.store.internal.input.TextFile;
import dev.reshuffle.store.internal.spark.eventlog.JsonObject.BadFieldException;
import dev.reshuffle.store.internal.spark.fact.Fact;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One file of an event log, and what its name and first records say about it.
 *
 * @param text its content
 * @param series what all the parts of one rolling log are equal in, and no other file
 * @param number its place among those parts
 * @param application the application's id, followed by its attempt if it has one
 * @param driverPort the port of the driver's block manager
 */
public record EventLogFile(
    TextFile text, String series, long number, Optional<String> application, int driverPort) {

  private static final Pattern ROLLING_PART = Pattern.compile("events_(\\d{1,18})_([^.]+).*");
  private static final int OPENING_RECORDS = 100;
  private static final Projection IDENTITY =
      Projection.of(
          "App ID",
          "App Attempt ID",
          "SparkContext Id",
          "Rollover Number",
          "Block Manager ID",
          "Executor ID",
          "Port");

  /** Whether a line is a record of an event log. */
  public static boolean isRecord(Slice line) {
    String type = Records.typeOf(line);
    return type != null && (type.contains("Listener") || type.startsWith("org.apache.spark."));
  }

  /** Reads the first records of a file. */
  public static EventLogFile open(TextFile text) throws IOException {
    EventLogFile file = named(text);
    try (Records records = new Records(text)) {
      for (int i = 0; i < OPENING_RECORDS && records.next(); i++) {
        String type = records.type();
        boolean telling =
            type.equals("SparkListenerApplicationStart")
                || type.equals("SparkListenerBlockManagerAdded")
                || type.equals("DBCEventLoggingListenerMetadata");
        JsonObject fields = telling ? records.read(IDENTITY) : null;
        file = fields == null ? file : file.with(fields);
        if (type.equals("SparkListenerApplicationStart")) {
          break;
        }
      }
    } catch (BadInputException | BadFieldException broken) {
      // Loading reports it, as the error of whatever application this has shown it to be.
    }
    return file;
  }

  private static EventLogFile named(TextFile text) {
    Matcher part = ROLLING_PART.matcher(text.name());
    return part.matches()
        ? new EventLogFile(
            text,
            text.folder() + "eventlog_v2_" + part.group(2),
            Long.parseLong(part.group(1)),
            Optional.of(part.group(2)),
            Fact.UNSTATED)
        : new EventLogFile(text, text.location(), 0, Optional.empty(), Fact.UNSTATED);
  }

  private EventLogFile with(JsonObject fields) {
    if (fields.has("App ID")) {
      String attempt = fields.has("App Attempt ID") ? "_" + fields.text("App Attempt ID") : "";
      String id = fields.name("App ID") + attempt;
      return new EventLogFile(text, series, number, Optional.of(id), driverPort);
    }
    // Databricks rolls a log in its own way.
    if (fields.has("SparkContext Id") && series.equals(text.location())) {
      String context = text.folder() + fields.text("SparkContext Id");
      return new EventLogFile(
          text, context, fields.number("Rollover Number", 0), application, driverPort);
    }
    if (fields.has("Block Manager ID")) {
      JsonObject manager = fields.object("Block Manager ID");
      if (manager.text("Executor ID").equals("driver")) {
        return new EventLogFile(text, series, number, application, manager.count("Port"));
      }
    }
    return this;
  }
}
