package dev.reshuffle.store.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;

/** A file that is on no disk, as one on Hadoop is not. */
final class MemoryFile implements SourceFile {
  private final String name;
  private final byte[] content;

  MemoryFile(String name, byte[] content) {
    this.name = name;
    this.content = content;
  }

  MemoryFile(String name, String text) {
    this(name, text.getBytes(UTF_8));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String location() {
    return name;
  }

  @Override
  public boolean isFolder() {
    return false;
  }

  @Override
  public long size() {
    return content.length;
  }

  @Override
  public InputStream open() {
    return new ByteArrayInputStream(content);
  }

  @Override
  public List<SourceFile> children() {
    return List.of();
  }
}
