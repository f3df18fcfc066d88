package dev.reshuffle.store.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/** A file or folder on any file system. Implement it to read from Hadoop, or from memory. */
public interface SourceFile {

  /** The file or folder at a path. Only such a folder can be a Chronicle log. */
  static SourceFile of(Path path) {
    return new LocalFile(path);
  }

  /** The last part of its path. Imported events carry this name. */
  String name();

  /** Its whole path, as messages should give it. No two files have the same. */
  String location();

  /** Whether it has children rather than content. */
  boolean isFolder() throws IOException;

  /** The number of bytes in a file, as stored. */
  long size() throws IOException;

  /** Reads a file from its start. This is called several times, and from any thread. */
  InputStream open() throws IOException;

  /** What a folder holds, in any order. */
  List<SourceFile> children() throws IOException;
}
