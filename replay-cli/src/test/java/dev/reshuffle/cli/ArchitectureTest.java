package dev.reshuffle.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.reshuffle");

  @Test
  void modulesDependOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("core")
        .definedBy("dev.reshuffle.core..")
        .layer("store")
        .definedBy("dev.reshuffle.store..")
        .layer("scenarios")
        .definedBy("dev.reshuffle.scenarios..")
        .layer("cli")
        .definedBy("dev.reshuffle.cli..")
        .whereLayer("core")
        .mayNotAccessAnyLayer()
        .whereLayer("store")
        .mayOnlyAccessLayers("core")
        .whereLayer("scenarios")
        .mayOnlyAccessLayers("core", "store")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .check(PRODUCT);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.reshuffle.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void theCoreUsesOnlyPureLibraries() {
    classes()
        .that()
        .resideInAPackage("dev.reshuffle.core..")
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(
                "dev.reshuffle.core..",
                "io.vavr",
                "io.vavr.collection",
                "io.vavr.control",
                "org.roaringbitmap..",
                "org.jspecify..",
                "java.lang",
                "java.lang.annotation",
                "java.lang.invoke",
                "java.lang.runtime",
                "java.math",
                "java.nio",
                "java.nio.charset",
                "java.util",
                "java.util.function",
                "java.util.regex",
                "java.util.stream",
                "java.util.zip",
                "java.time"))
        .check(PRODUCT);
  }

  @Test
  void theCoreHasNoClockThreadOrRandomness() {
    noClasses()
        .that()
        .resideInAPackage("dev.reshuffle.core..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.lang\\.(Thread.*|Runtime|Process.*)|java\\.util\\.(.*Random|UUID|Date|Calendar|Timer)"
                + "|java\\.time\\.(Clock|InstantSource|ZoneId)")
        .orShould()
        .accessTargetWhere(
            DescribedPredicate.describe(
                "is impure",
                access ->
                    (access.getTargetOwner().isEquivalentTo(System.class)
                            && !access.getName().equals("arraycopy"))
                        || (access.getName().matches("now|random|shuffle|parallel.*")
                            && !access
                                .getTargetOwner()
                                .getPackageName()
                                .startsWith("dev.reshuffle"))))
        .check(PRODUCT);
  }

  @Test
  void nothingOpensAConnection() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.net\\.(http\\..*|.*Socket.*|.*URLConnection)")
        .check(PRODUCT);
  }

  @Test
  void theApiShowsNoInternalTypeAndNoLibraryButVavrAndJqwik() {
    Pattern foreign = Pattern.compile("\\.internal\\.|(?<![\\w.])(?:com|org|net(?!\\.jqwik))\\.");

    assertThat(JavaApi.declarations()).isNotEmpty().noneMatch(foreign.asPredicate());
  }

  @Test
  void everyPackageIsNullMarked() {
    assertThat(
            PRODUCT.stream()
                .map(JavaClass::getPackage)
                .distinct()
                .filter(it -> !it.isAnnotatedWith(NullMarked.class)))
        .isEmpty();
  }
}
