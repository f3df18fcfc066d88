package dev.reshuffle.spark.submit;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A release of Spark, put together from Maven's jars at first use. */
enum SparkHome {
  SPARK_3_5("3.5.10", "2.12"),
  SPARK_4_2("4.2.1", "2.13"),
  SPARK_4_3("4.3.0", "2.13");

  final String version;
  final String scala;

  SparkHome(String version, String scala) {
    this.version = version;
    this.scala = scala;
  }

  /** The folder that {@code SPARK_HOME} names. */
  Path path() throws IOException, InterruptedException {
    Path home = Path.of("target", "spark-" + version).toAbsolutePath();
    // Spark's launcher looks for this file. It comes last, so it also says that all else is there.
    Path release = home.resolve("RELEASE");
    if (!Files.exists(release)) {
      Path jars = Files.createDirectories(home.resolve("jars"));
      for (String jar : resolve(home).split(File.pathSeparator, -1)) {
        Path link = jars.resolve(Path.of(jar).getFileName());
        Files.deleteIfExists(link);
        Files.createSymbolicLink(link, Path.of(jar));
      }
      Files.createFile(release);
    }
    return home;
  }

  String classPath() throws IOException, InterruptedException {
    return path().resolve("jars") + File.separator + "*";
  }

  private String resolve(Path home) throws IOException, InterruptedException {
    Path list = home.resolve("class-path.txt");
    ProcessBuilder maven =
        new ProcessBuilder(
            Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
            "-B",
            "--file=src/test/spark-home/pom.xml",
            "-Dmaven.repo.local=" + System.getProperty("maven.repo.local"),
            "-Dspark.version=" + version,
            "-Dscala.line=" + scala,
            "-Dmdep.outputFile=" + list);
    Processes.outputOf(maven, home.resolve("maven.log"));
    return Files.readString(list).strip();
  }
}
