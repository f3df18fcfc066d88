package dev.reshuffle.store.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A file in a zip archive, such as the history server's download. */
record ZippedFile(String archive, ZipFile zip, ZipEntry entry) implements SourceFile {

  static boolean isArchive(SourceFile file) throws IOException {
    try (InputStream in = file.open()) {
      // An archive in an archive could hold itself.
      return !(file instanceof ZippedFile)
          && new String(in.readNBytes(4), ISO_8859_1).equals("PK\3\4");
    }
  }

  /** Every file of the archive, whatever folder it is in. */
  static List<SourceFile> allIn(String archive, ZipFile zip) {
    return zip.stream()
        .filter(entry -> !entry.isDirectory())
        .<SourceFile>map(entry -> new ZippedFile(archive, zip, entry))
        .toList();
  }

  @Override
  public String name() {
    return entry.getName().substring(entry.getName().lastIndexOf('/') + 1);
  }

  @Override
  public String location() {
    return archive + "/" + entry.getName();
  }

  @Override
  public boolean isFolder() {
    return false;
  }

  @Override
  public long size() {
    return entry.getSize();
  }

  @Override
  public InputStream open() throws IOException {
    return zip.getInputStream(entry);
  }

  @Override
  public List<SourceFile> children() {
    return List.of();
  }
}
