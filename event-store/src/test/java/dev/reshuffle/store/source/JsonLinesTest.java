package dev.reshuffle.store.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.ExecutorRegistered;
import dev.reshuffle.core.event.HistoryStarted;
import dev.reshuffle.core.rules.Preset;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.store.history.BadInputException;
import dev.reshuffle.store.history.History;
import io.vavr.control.Option;
import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLinesTest {
  private static final String START =
      "{\"type\":\"history-started\",\"rules\":\"spark-4.2\",\"application\":\"nightly\"}";
  private static final String EXECUTOR =
      "{\"type\":\"executor-registered\",\"executor\":1,\"host\":\"hôte\",\"extra\":[{}]}";
  private static final String TEXT = START + "\n" + EXECUTOR + "\n";
  private static final List<Event> EVENTS =
      List.of(
          new HistoryStarted(Rules.of(Preset.SPARK_4_2), Option.some("nightly")),
          new ExecutorRegistered("1", "hôte"));

  @Test
  void standardInputCanBeReadAgain() {
    var input = new ByteArrayInputStream(TEXT.getBytes(UTF_8));
    try (Sources sources = Sources.open(List.of(Path.of("-")), input, SourceListener.SILENT)) {
      History history = sources.loadOnly();
      assertThat(history.rules()).isEqualTo(Rules.of(Preset.SPARK_4_2));
      assertThat(history.application()).containsExactly("nightly");
      assertThat(new Reading().read(history).events()).isEqualTo(EVENTS);
      assertThat(new Reading().read(history).events()).isEqualTo(EVENTS);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE", "windows-1252"})
  void everyEncodingAndLineBreakIsRead(String encoding) {
    Charset charset = Charset.forName(encoding);
    for (String mark : encoding.startsWith("UTF") ? List.of("", "\ufeff") : List.of("")) {
      for (String lineBreak : List.of("\n", "\r\n", "\r", " \n\n\t\n")) {
        byte[] saved = (mark + TEXT.replace("\n", lineBreak)).getBytes(charset);
        assertThat(Reading.of(new MemoryFile("h", saved)).events()).isEqualTo(EVENTS);
      }
    }
  }

  @Test
  void aMarkBetweenJoinedFilesIsSkippedAndOneInANameIsKept() {
    String joined = START + "\n\ufeff" + EXECUTOR.replace("hôte", "a\ufeffb");
    assertThat(Reading.of(new MemoryFile("h", joined)).events())
        .endsWith(new ExecutorRegistered("1", "a\ufeffb"));
  }

  @Test
  void anIndentedArrayIsRead() {
    String array = ("[\n" + START + "," + EXECUTOR + "\n]").replace(",", ",\n  ");
    assertThat(Reading.of(new MemoryFile("h", array)).events()).isEqualTo(EVENTS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"type":"rdd-removed","rdd":1     | broken JSON
          nonsense                          | broken JSON
          {"type":"rdd-remove","rdd":1}     | rdd-removed
          {"type":"rdd-removed"}            | 'rdd'
          {"type":"rdd-removed","rdd":true} | 'rdd'
          {"type":"rdd-removed","rdd":-1}   | at least 0
          17                                | object
          """)
  void aBadLineIsNamedWithItsCause(String line, String cause) {
    SourceFile file = new MemoryFile("h.jsonl", TEXT + "\n" + line + "\n" + EXECUTOR);
    assertThatThrownBy(() -> Reading.of(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("h.jsonl:4: ")
        .hasMessageContaining(cause);
  }

  @Test
  void deepNestingIsRefused() {
    String deep = "{\"type\":\"rdd-removed\",\"rdd\":1,\"x\":" + "[".repeat(100_000);
    assertThatThrownBy(() -> Reading.of(new MemoryFile("h.jsonl", TEXT + deep)))
        .hasMessageStartingWith("h.jsonl:3: past a limit");
  }
}
