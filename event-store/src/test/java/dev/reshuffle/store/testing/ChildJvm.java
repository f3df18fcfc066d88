package dev.reshuffle.store.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.vavr.collection.List;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Starts a JVM of the tests' own release and class path. */
public final class ChildJvm {
  public static final List<String> FLAGS =
      List.of(
          "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
          "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED",
          "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED");

  private ChildJvm() {}

  /** Its standard error is merged into its standard output. */
  public static ProcessBuilder command(List<String> flags, String main, Object... arguments) {
    List<String> quiet =
        Runtime.version().feature() >= 23
            ? List.of("--sun-misc-unsafe-memory-access=allow")
            : List.empty();
    List<String> command =
        List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString())
            .appendAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"))
            .appendAll(List.of("-cp", System.getProperty("java.class.path")))
            .appendAll(quiet.appendAll(flags).append(main))
            .appendAll(List.of(arguments).map(String::valueOf));
    return new ProcessBuilder(command.asJava()).redirectErrorStream(true);
  }

  /** Runs it to a successful end, and gives all that it printed. */
  public static String output(ProcessBuilder command) throws IOException, InterruptedException {
    Process child = command.start();
    String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(child.waitFor()).as(output).isZero();
    return output;
  }
}
