package dev.reshuffle.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.store.log.StoredLog;
import dev.reshuffle.store.testing.ChildJvm;
import dev.reshuffle.store.testing.Histories;
import io.vavr.collection.List;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What using a log does to a JVM that has not seen Chronicle before. */
class FootprintTest {
  @TempDir Path folder;

  /** Writes a log, and prints the system properties that this changed. */
  static final class Writer {
    private Writer() {}

    public static void main(String[] arguments) {
      List<String> before = List.ofAll(System.getProperties().stringPropertyNames());
      Coordinators.write(Path.of("log"), Options.DEFAULT, Histories.busy(10), 1);
      List.ofAll(System.getProperties().stringPropertyNames())
          .removeAll(before.append("user.timezone"))
          .forEach(System.out::println);
    }
  }

  /** Prints what it makes of a log. */
  static final class Reader {
    private Reader() {}

    public static void main(String[] arguments) {
      System.out.println(StoredLog.verify(Path.of(arguments[0])));
    }
  }

  @Test
  void aWriterPrintsNothingAndLeavesNoSystemProperty() throws Exception {
    Files.writeString(folder.resolve("system.properties"), "meant.for.another.program=true");

    assertThat(
            ChildJvm.output(
                ChildJvm.command(ChildJvm.FLAGS, Writer.class.getName())
                    .directory(folder.toFile())))
        .isEmpty();
  }

  @Test
  void aReaderNeedsNoFlagAndLoadsNoChronicleClass() throws Exception {
    Coordinators.write(folder, Options.DEFAULT, Histories.busy(10), 1);

    assertThat(
            ChildJvm.output(
                ChildJvm.command(List.of("-verbose:class"), Reader.class.getName(), folder)))
        .contains("Whole[events=11, digests=1]")
        .doesNotContain("net.openhft");
  }
}
