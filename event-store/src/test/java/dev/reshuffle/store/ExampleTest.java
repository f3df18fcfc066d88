package dev.reshuffle.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.store.testing.ChildJvm;
import io.vavr.collection.List;
import io.vavr.control.Option;
import io.vavr.control.Try;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs the documented example as a user would: in a JVM of its own. */
class ExampleTest {
  private static final Path GUIDE = Path.of("../docs/embedding.md");
  private static final Path README = Path.of("../README.md");

  @TempDir Path folder;

  @Test
  void itPrintsWhatTheGuideSaysAndNothingElse() throws Exception {
    List<String> examples = List.of(GUIDE, README).flatMap(page -> firstBlock(page, "java"));

    assertThat(examples).isNotEmpty();
    for (String example : examples.distinct()) {
      assertThat(example.lines()).hasSizeLessThanOrEqualTo(15);
      assertThat(ChildJvm.output(command(example, ChildJvm.FLAGS)))
          .isEqualTo(firstBlock(GUIDE, "text").get());
    }
  }

  @Test
  void withoutTheJvmFlagsItNamesThemAndLeavesNoLog() throws Exception {
    ProcessBuilder command = command(firstBlock(GUIDE, "java").get(), List.empty());
    Process child = command.start();

    assertThat(child.inputReader(StandardCharsets.UTF_8).readLine()).contains(ChildJvm.FLAGS);
    assertThat(child.waitFor()).isEqualTo(1);
    assertThat(command.directory().list()).containsExactly("Example.java");
  }

  private ProcessBuilder command(String example, List<String> flags) throws IOException {
    Path directory = Files.createTempDirectory(folder, "run");
    Files.writeString(directory.resolve("Example.java"), example);
    return ChildJvm.command(flags, "Example.java").directory(directory.toFile());
  }

  private static Option<String> firstBlock(Path page, String language) {
    String text = Try.of(() -> Files.readString(page)).get();
    Matcher block = Pattern.compile("(?s)```" + language + "\n(.*?)```").matcher(text);
    return Option.when(block.find(), () -> block.group(1));
  }
}
