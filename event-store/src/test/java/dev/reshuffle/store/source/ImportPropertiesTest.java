package dev.reshuffle.store.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.rules.Preset;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** Whatever the scheduler loop's lag, the logs lead back to what the tracker truly did. */
class ImportPropertiesTest {

  @StatisticsReport(onFailureOnly = true)
  @Property(tries = 300, seed = "57994")
  void importingRecoversTheTruth(@ForAll long seed, @ForAll boolean buffering) {
    SimulatedDriver driver =
        new SimulatedDriver(buffering ? Preset.SPARK_4_3 : Preset.SPARK_4_2, seed);
    Reading truth = driver.truth;
    for (Reading reading : driver.logs.withVerdicts()) {
      assertThat(reading.outputs()).as(driver.logs.driverText()).isEqualTo(truth.outputs());
    }
    assertThat(driver.logs.both().findings())
        .as(driver.logs.driverText())
        .containsExactlyInAnyOrderElementsOf(truth.findings());

    Statistics.collect(truth.findings().isEmpty());
    Statistics.coverage(runs -> runs.check(false).percentage(share -> share > 10));
  }
}
