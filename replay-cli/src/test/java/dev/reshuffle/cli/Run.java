package dev.reshuffle.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reshuffle.cli.console.Console;
import dev.reshuffle.cli.console.Terminals;
import io.vavr.collection.List;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;

/** One run of the command, in this process. */
public record Run(int status, String out, String err) {
  private static final ObjectMapper JSON = new ObjectMapper();

  public static Run of(Object... arguments) {
    return withInput("", arguments);
  }

  public static Run withInput(String input, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(
            new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
            out,
            err,
            Terminals.NONE);
    int status =
        Reshuffle.run(console, Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Run(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  /** What starts the classes under test in a process of their own. */
  public static List<String> javaCommand() {
    List<String> chronicleFlags =
        List.ofAll(ManagementFactory.getRuntimeMXBean().getInputArguments())
            .filter(flag -> flag.startsWith("--add-"));
    return chronicleFlags
        .prepend(Path.of(System.getProperty("java.home"), "bin", "java").toString())
        .appendAll(
            List.of(
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Reshuffle.class.getName()));
  }

  public JsonNode json() {
    try {
      return JSON.readTree(out);
    } catch (IOException e) {
      throw new AssertionError("not JSON: " + this, e);
    }
  }

  /** Standard output without its line breaks and alignment. */
  public String prose() {
    return out.replaceAll("\\s+", " ");
  }
}
