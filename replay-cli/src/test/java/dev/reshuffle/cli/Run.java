package dev.reshuffle.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reshuffle.cli.console.Console;
import dev.reshuffle.cli.console.Terminals;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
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
