package dev.reshuffle.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.core.rules.Switch;
import dev.reshuffle.scenarios.internal.file.Expectation;
import dev.reshuffle.scenarios.internal.file.Scenario;
import dev.reshuffle.scenarios.internal.file.ScenarioFiles;
import dev.reshuffle.scenarios.internal.survey.Bounds;
import io.vavr.collection.List;
import java.math.BigInteger;
import java.nio.file.Path;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CatalogueTest {
  private static final List<Path> FILES = ScenarioFiles.at(Path.of("catalogue"));

  @TestFactory
  Iterable<DynamicTest> everyExpectationHolds() {
    return FILES.map(
        file ->
            DynamicTest.dynamicTest(
                file.toString(), file.toUri(), () -> check(Scenario.read(file))));
  }

  @ParameterizedTest
  @EnumSource
  void someScenarioShowsWhatASwitchPrevents(Switch off) {
    assertThat(FILES.flatMap(file -> Scenario.read(file).expectations()))
        .anyMatch(it -> it.rules().equals(Rules.STRICT.with(off, false)) && !it.kinds().isEmpty());
  }

  private static void check(Scenario scenario) {
    assertThat(scenario.expectations().map(Expectation::rules)).contains(Rules.STRICT);
    for (Expectation expected : scenario.expectations()) {
      Expectation.Assessment found = expected.assess(scenario.history(), Bounds.DEFAULT);
      assertThat(found.objections()).as("under %s", expected.rules()).isEmpty();
      assertThat(found.holds()).isTrue();
      assertThat(found.survey().orders()).as("something races").isGreaterThan(BigInteger.ONE);
    }
  }
}
