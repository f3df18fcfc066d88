package dev.reshuffle.spark.fleet;

import dev.reshuffle.core.rules.Preset;
import io.vavr.collection.HashMap;
import io.vavr.collection.List;
import io.vavr.collection.Map;
import io.vavr.control.Option;
import java.util.Iterator;

/**
 * What the fleet job is asked to do.
 *
 * @param sources Hadoop paths or globs
 * @param table where to write, which must not exist
 * @param format the name of one of Spark's formats
 * @param rules the rules to check under, in place of each application's own
 */
record Arguments(List<String> sources, String table, String format, Option<Preset> rules) {
  static final String USAGE =
      "Usage: spark-submit reshuffle-spark.jar PATH_OR_GLOB... --to TABLE"
          + " [--format parquet|json] [--rules PRESET]";

  private static final List<String> OPTIONS = List.of("--to", "--format", "--rules");
  private static final List<String> FORMATS = List.of("parquet", "json");

  /** Throws a {@link UsageException} that says what is wrong. */
  static Arguments parse(String... words) {
    List<String> sources = List.empty();
    Map<String, String> options = HashMap.empty();
    Iterator<String> rest = List.of(words).flatMap(Arguments::split).iterator();
    while (rest.hasNext()) {
      String word = rest.next();
      if (!word.startsWith("-")) {
        sources = sources.append(word);
      } else if (!OPTIONS.contains(word)) {
        throw new UsageException("there is no option " + word);
      } else if (!rest.hasNext()) {
        throw new UsageException(word + " needs a value");
      } else {
        options = options.put(word, rest.next());
      }
    }
    if (sources.isEmpty()) {
      throw new UsageException("name the logs to check");
    }
    return new Arguments(
        sources,
        options.get("--to").getOrElseThrow(() -> new UsageException("name the table with --to")),
        oneOf(FORMATS, "--format", options.getOrElse("--format", FORMATS.head())),
        options.get("--rules").map(Arguments::preset));
  }

  private static List<String> split(String word) {
    return word.startsWith("--") ? List.of(word.split("=", 2)) : List.of(word);
  }

  private static Preset preset(String label) {
    return Preset.labelled(oneOf(List.of(Preset.values()).map(Preset::label), "--rules", label))
        .get();
  }

  private static String oneOf(List<String> choices, String option, String value) {
    if (!choices.contains(value)) {
      throw new UsageException(
          "%s must be one of %s, but is %s".formatted(option, choices.mkString(", "), value));
    }
    return value;
  }
}
