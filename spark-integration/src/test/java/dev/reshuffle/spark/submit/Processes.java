package dev.reshuffle.spark.submit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Runs child processes, and leaves none behind. */
final class Processes {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  /** These JVMs are short-lived and share few cores. */
  static final String CHEAP_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  private Processes() {}

  /** Runs a command to its end, with its output in a file, and gives its exit code. */
  static int run(ProcessBuilder command, Path output) throws IOException, InterruptedException {
    Process process = command.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    Set<ProcessHandle> descendants = new HashSet<>();
    try {
      for (int second = 0; !process.waitFor(1, TimeUnit.SECONDS); second++) {
        process.descendants().forEach(descendants::add);
        assertThat(second).as("seconds that %s has taken", output).isLessThan(15 * 60);
      }
      return process.exitValue();
    } finally {
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** Runs a command that must succeed, and gives its output. */
  static String outputOf(ProcessBuilder command, Path output)
      throws IOException, InterruptedException {
    int status = run(command, output);
    String text = Files.readString(output);
    assertThat(status).as(text).isZero();
    return text;
  }
}
