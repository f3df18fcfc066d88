package dev.reshuffle.spark.fleet;

import dev.reshuffle.spark.fleet.Discovery.Batch;
import dev.reshuffle.spark.fleet.Discovery.Found;
import io.vavr.collection.List;
import java.io.IOException;
import java.util.ArrayList;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/** Checks every application under some Hadoop paths, one in each task, and writes a table. */
public final class FleetJob {
  private static final int BAD_USAGE = 2;
  private static final int APPLICATIONS_PER_FILE = 20_000;

  private FleetJob() {}

  /** Exits with 0 once the table is written, whatever it says, and with 2 on bad usage. */
  public static void main(String[] words) {
    if (List.of(words).exists(word -> word.equals("--help") || word.equals("-h"))) {
      System.out.println(Arguments.USAGE);
      return;
    }
    try {
      Arguments arguments = Arguments.parse(words);
      SparkConf conf = new SparkConf().setIfMissing("spark.app.name", "Reshuffle fleet check");
      SparkSession spark = SparkSession.builder().config(conf).getOrCreate();
      try {
        int applications = run(spark, arguments);
        System.out.println("Applications checked: " + applications + ". See " + arguments.table());
      } finally {
        spark.stop();
      }
    } catch (UsageException e) {
      System.err.println("reshuffle: " + e.getMessage() + "\n" + Arguments.USAGE);
      System.exit(BAD_USAGE);
    }
  }

  /** Writes the table, and says how many applications it has. */
  static int run(SparkSession session, Arguments arguments) {
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(session.sparkContext());
    List<Batch> batches = plan(arguments, spark.hadoopConfiguration());
    Broadcast<SerializableConfiguration> conf =
        spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration()));

    java.util.List<Found> found =
        spark
            .parallelize(batches.toJavaList(), batches.size())
            .flatMap(batch -> batch.run(conf.value().value()).iterator())
            .collect();
    java.util.List<ApplicationCheck> checks =
        List.ofAll(found)
            .distinct()
            .groupBy(Found::application)
            .map(
                logs ->
                    new ApplicationCheck(
                        logs._1, logs._2.map(Found::log), arguments.rules().getOrNull()))
            .toJavaList();
    if (checks.isEmpty()) {
      throw new UsageException("there are no files at " + arguments.sources().mkString(", "));
    }

    JavaRDD<Row> rows =
        spark
            .parallelize(checks, checks.size())
            .flatMap(check -> check.run(conf.value().value()).iterator());
    session
        .createDataFrame(rows, Column.schema())
        // Otherwise each task would write a tiny file of its own.
        .repartition(1 + checks.size() / APPLICATIONS_PER_FILE)
        .write()
        .format(arguments.format())
        .save(arguments.table());
    return checks.size();
  }

  /** Tries every path that the user gave, so that a bad one is refused before any work is done. */
  private static List<Batch> plan(Arguments arguments, Configuration conf) {
    String path = arguments.table();
    try {
      Path table = new Path(path);
      if (table.getFileSystem(conf).exists(table)) {
        throw new UsageException(path + " exists already");
      }
      ArrayList<Batch> batches = new ArrayList<>();
      for (String source : arguments.sources()) {
        path = source;
        Discovery.plan(source, conf).forEach(batches::add);
      }
      return List.ofAll(batches);
    } catch (IOException | IllegalArgumentException e) {
      throw new UsageException(path + ": " + e.getMessage());
    }
  }
}
