package dev.reshuffle.spark.fleet;

import dev.reshuffle.store.source.SourceFile;
import io.vavr.collection.List;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file or folder on any file system that Hadoop reaches. */
final class HadoopFile implements SourceFile {
  private final Path path;
  private final Configuration conf;

  /** Asked for once at most: on an object store each question is a request. */
  private volatile @Nullable FileStatus status;

  private HadoopFile(URI uri, Configuration conf) {
    this.path = new Path(uri);
    this.conf = conf;
  }

  HadoopFile(FileStatus status, Configuration conf) {
    this(status.getPath().toUri(), conf);
    this.status = status;
  }

  static List<HadoopFile> all(List<URI> uris, Configuration conf) {
    return uris.map(uri -> new HadoopFile(uri, conf));
  }

  URI uri() {
    return path.toUri();
  }

  @Override
  public String name() {
    return path.getName();
  }

  @Override
  public String location() {
    return path.toString();
  }

  @Override
  public boolean isFolder() throws IOException {
    return status().isDirectory();
  }

  @Override
  public long size() throws IOException {
    return status().getLen();
  }

  @Override
  public InputStream open() throws IOException {
    return fileSystem().open(path);
  }

  @Override
  public java.util.List<SourceFile> children() throws IOException {
    return List.<SourceFile>narrow(list()).asJava();
  }

  List<HadoopFile> list() throws IOException {
    return List.of(fileSystem().listStatus(path)).map(child -> new HadoopFile(child, conf));
  }

  private FileStatus status() throws IOException {
    FileStatus known = status;
    if (known == null) {
      known = fileSystem().getFileStatus(path);
      status = known;
    }
    return known;
  }

  private FileSystem fileSystem() throws IOException {
    return path.getFileSystem(conf);
  }
}
