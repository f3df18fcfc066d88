package dev.reshuffle.cli.plan;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.reshuffle.cli.console.Console;
import dev.reshuffle.core.bucket.Fallback;
import dev.reshuffle.core.bucket.JoinPlan;
import dev.reshuffle.core.bucket.ScanPlan;
import dev.reshuffle.core.bucket.Side;
import io.vavr.control.Option;
import java.io.IOException;

/** A join plan for programs. */
final class JoinPlanJson {
  // Spark's own limit on a table's buckets. Beyond it, the tasks' buckets are not listed.
  private static final int MOST_LISTED = 100_000;

  private JoinPlanJson() {}

  static void print(Console console, JoinPlan plan) {
    console.json(
        out -> {
          out.writeStartObject();
          out.writeNumberField("tasks", plan.tasks());
          for (Side side : Side.values()) {
            out.writeObjectFieldStart(side.label());
            writeScan(out, plan.on(side));
            out.writeEndObject();
          }
          for (Fallback fallback : plan.fallback()) {
            out.writeObjectFieldStart("fallback");
            out.writeStringField("cause", fallback.cause().label());
            out.writeStringField("explanation", fallback.explanation());
            out.writeEndObject();
          }
          out.writeEndObject();
        });
  }

  private static void writeScan(JsonGenerator out, ScanPlan scan) throws IOException {
    out.writeStringField("table", scan.table().name());
    writeNumberOrNull(out, "coalescedTo", scan.coalescedTo());
    writeNumberOrNull(out, "dividedTo", scan.dividedTo());
    out.writeBooleanField("exchange", scan.exchange());
    out.writeBooleanField("sort", scan.sort());
    out.writeBooleanField("bucketedScan", !scan.exchange());
    out.writeFieldName("selectedBuckets");
    if (scan.pruned().isDefined()) {
      writeNumbers(out, scan.selectedBuckets());
    } else {
      out.writeNull();
    }
    if (!scan.exchange() && Math.max(scan.tasks(), scan.table().buckets()) <= MOST_LISTED) {
      out.writeArrayFieldStart("bucketsByTask");
      for (int task = 0; task < scan.tasks(); task++) {
        writeNumbers(out, scan.bucketsOf(task));
      }
      out.writeEndArray();
    }
  }

  private static void writeNumberOrNull(JsonGenerator out, String field, Option<Integer> number)
      throws IOException {
    if (number.isDefined()) {
      out.writeNumberField(field, number.get());
    } else {
      out.writeNullField(field);
    }
  }

  private static void writeNumbers(JsonGenerator out, Iterable<Integer> numbers)
      throws IOException {
    out.writeStartArray();
    for (int number : numbers) {
      out.writeNumber(number);
    }
    out.writeEndArray();
  }
}
