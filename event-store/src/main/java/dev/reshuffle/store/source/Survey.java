package dev.reshuffle.store.source;

import dev.reshuffle.store.history.BadInputException;
import dev.reshuffle.store.internal.input.TextFile;
import dev.reshuffle.store.internal.jsonlines.JsonLinesHistory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Walks the files and folders that the user named, and sorts what it finds into applications. */
final class Survey {
  private static final String STANDARD_INPUT = "standard input";

  private final Scratch scratch;
  private final SourceListener listener;
  private final List<Application> applications = new ArrayList<>();
  private final List<BadInputException> failures = new ArrayList<>();

  Survey(Scratch scratch, SourceListener listener) {
    this.scratch = scratch;
    this.listener = listener;
  }

  void add(Path path, InputStream standardInput) {
    if (!path.toString().equals("-")) {
      add(SourceFile.of(path));
      return;
    }
    try {
      add(scratch.spool("-", STANDARD_INPUT, standardInput));
    } catch (IOException failure) {
      fail(STANDARD_INPUT, TextFile.unreadable(STANDARD_INPUT, failure));
    }
  }

  void add(SourceFile file) {
    try {
      if (file.isFolder()) {
        file.children().stream().sorted(Comparator.comparing(SourceFile::name)).forEach(this::add);
        return;
      }
      long size = file.size();
      TextFile text =
          new TextFile(
              file.name(), file.location(), () -> new ProgressStream(file, size, listener));
      applications.add(
          new Application(
              file.location(), List.of(file.location()), () -> JsonLinesHistory.open(text)));
    } catch (IOException failure) {
      fail(file.location(), TextFile.unreadable(file.location(), failure));
    }
  }

  private void fail(String location, BadInputException failure) {
    failures.add(failure);
    applications.add(
        new Application(
            location,
            List.of(location),
            () -> {
              throw failure;
            }));
  }

  List<Application> applications() {
    return List.copyOf(applications);
  }

  List<BadInputException> failures() {
    return List.copyOf(failures);
  }
}
