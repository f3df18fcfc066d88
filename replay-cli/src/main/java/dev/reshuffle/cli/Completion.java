package dev.reshuffle.cli;

import dev.reshuffle.cli.console.Console;
import dev.reshuffle.cli.console.Terminals;
import io.vavr.collection.List;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** Writes the completion script for bash and zsh that goes into the archive. The build runs it. */
public final class Completion {
  private Completion() {}

  /** Writes the script to the file that the one argument names. */
  public static void main(String[] arguments) throws IOException {
    Console unused =
        new Console(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            OutputStream.nullOutputStream(),
            Terminals.NONE);
    String script =
        AutoComplete.bash("reshuffle", Reshuffle.commandLine(unused, List.of(Subcommand.values())));
    Files.writeString(Path.of(arguments[0]), script);
  }
}
