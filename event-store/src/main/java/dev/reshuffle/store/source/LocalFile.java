package dev.reshuffle.store.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A file or folder that java.nio reaches. */
record LocalFile(Path path) implements SourceFile {

  @Override
  public String name() {
    Path whole = path.toAbsolutePath().normalize();
    return Objects.requireNonNullElse(whole.getFileName(), whole).toString();
  }

  @Override
  public String location() {
    return path.toString();
  }

  @Override
  public boolean isFolder() throws IOException {
    return attributes().isDirectory();
  }

  /** False for a pipe or a device, which can be read once at most, and for what is missing. */
  boolean isOrdinary() {
    return Files.isRegularFile(path) || Files.isDirectory(path);
  }

  /** What it has in common with every link to it. */
  String identity() throws IOException {
    return path.toRealPath().toUri().toString();
  }

  @Override
  public long size() throws IOException {
    return attributes().size();
  }

  @Override
  public InputStream open() throws IOException {
    return Files.newInputStream(path);
  }

  @Override
  public List<SourceFile> children() throws IOException {
    try (Stream<Path> children = Files.list(path)) {
      return children.map(SourceFile::of).toList();
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  private BasicFileAttributes attributes() throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class);
  }
}
