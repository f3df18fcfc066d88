package dev.reshuffle.spark;

import org.apache.spark.SparkConf;

/** Spark inside the test's own JVM. */
public final class LocalSpark {
  private LocalSpark() {}

  public static SparkConf conf() {
    return new SparkConf(false)
        .setMaster("local[2]")
        .setAppName("test")
        .set("spark.ui.enabled", "false")
        .set("spark.driver.host", "127.0.0.1")
        .set("spark.driver.bindAddress", "127.0.0.1")
        .set("spark.sql.warehouse.dir", "target/warehouse")
        .set("spark.sql.artifact.isolation.enabled", "false")
        .set("spark.sql.shuffle.partitions", "2");
  }
}
