package dev.joist.contract;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.joist.FileJoin;
import dev.joist.job.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.annotations.Internal;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** From the bottom up. A layer may use only those before it. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("words", "job", "report", "grouping"),
          List.of("kernel", "runner"),
          List.of("expr", "storage"),
          List.of("table", "scan", "compute", "equality", "patch"),
          List.of("format"),
          List.of("commit", "resources", "source", "output"),
          List.of("logical", "transform"),
          List.of("physical", "plan"),
          List.of("pipeline"),
          List.of("driver"));

  private static final List<String> API =
      List.of("dev.joist", "dev.joist.job", "dev.joist.report", "dev.joist.transform");
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .importUrl(FileJoin.class.getProtectionDomain().getCodeSource().getLocation());

  private static String[] packages(List<List<String>> layers) {
    return layers.stream()
        .flatMap(List::stream)
        .map(name -> "dev.joist." + name + "..")
        .toArray(String[]::new);
  }

  static Stream<JavaClass> api() {
    return MAIN.stream()
        .filter(type -> API.contains(type.getPackageName()) && isVisible(type))
        .filter(type -> !type.isAnnotatedWith(Internal.class));
  }

  private static boolean isVisible(JavaClass type) {
    return type.getModifiers().contains(PUBLIC)
        && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
  }

  @Test
  void aLayerUsesOnlyThoseBelowIt() {
    classes()
        .that()
        .resideOutsideOfPackages("dev.joist", "dev.joist.cli")
        .should()
        .resideInAnyPackage(packages(LAYERS))
        .check(MAIN);
    for (int top = 1; top <= LAYERS.size(); top++) {
      String[] below = packages(LAYERS.subList(0, top));
      noClasses()
          .that()
          .resideInAnyPackage(below)
          .should()
          .dependOnClassesThat(
              resideInAnyPackage("dev.joist..").and(not(resideInAnyPackage(below))))
          .check(MAIN);
    }
  }

  @Test
  void noPackagesNeedEachOther() {
    slices().matching("dev.joist.(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void theLocalRunnerKnowsNothingOfJoins() {
    classes()
        .that()
        .resideInAPackage("dev.joist.runner")
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage("dev.joist.runner", "dev.joist.job")
                .or(not(resideInAnyPackage("dev.joist.."))))
        .check(MAIN);
  }

  @Test
  void theKernelTheSeamsAndTheFormatsUseNoBeam() {
    noClasses()
        .that(resideInAnyPackage("dev.joist.kernel..", "dev.joist.table..", "dev.joist.format.."))
        .and()
        .doNotHaveSimpleName("package-info")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.beam..")
        .check(MAIN);
  }

  @Test
  void onlyTheListOfFormatsNamesOne() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.joist.format..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.joist.format.*..")
        .check(MAIN);
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.joist.format..", "dev.joist.job")
        .should()
        .accessFieldWhere(target(owner(equivalentTo(Format.class))))
        .check(MAIN);
    slices().matching("dev.joist.format.(*)..").should().notDependOnEachOther().check(MAIN);
  }

  @Test
  void thePipelineKnowsFormatsOnlyByTheirSeamsAndCommitsNothing() {
    noClasses()
        .that()
        .resideInAPackage("dev.joist.pipeline..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.joist.format..", "dev.joist.commit")
        .check(MAIN);
  }

  @Test
  void onlyTheListOfSourcesAndTheGuardsOfOutputsKnowOfFiles() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.joist.logical..", "dev.joist.physical", "dev.joist.pipeline..", "dev.joist.driver")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.joist.source.files")
        .check(MAIN);
  }

  @Test
  void theRootPackageHoldsOnlyItsApi() {
    classes()
        .that()
        .resideInAPackage("dev.joist")
        .should()
        .haveNameMatching(".*\\.(FileJoin|package-info)")
        .check(MAIN);
  }

  /** The JVM ignores a name that it does not know, and the loops would only be slower. */
  @Test
  void thePackagesThatTheLauncherCompilesEarlyExist() throws IOException {
    Matcher loops =
        Pattern.compile("for loops in ([^;]+);")
            .matcher(Files.readString(Path.of("src/dist/libexec/jvm.sh")));
    assertTrue(loops.find());
    for (String prefix : loops.group(1).split(" ")) {
      assertTrue(
          MAIN.stream().anyMatch(type -> type.getName().startsWith("dev.joist." + prefix)), prefix);
    }
  }

  @Test
  void theMethodsThatTheLauncherCompilesAloneExist() throws IOException {
    Matcher steps =
        Pattern.compile("for step in ([^;]+);")
            .matcher(Files.readString(Path.of("src/dist/libexec/jvm.sh")));
    assertTrue(steps.find());
    for (String step : steps.group(1).split("[\\s\\\\]+")) {
      String[] names = step.replace("'", "").split("::");
      assertTrue(
          MAIN.get("dev.joist." + names[0]).getMethods().stream()
              .anyMatch(method -> method.getName().matches(names[1].replace("*", ".*"))),
          step);
    }
  }

  @Test
  void theLibraryNeedsNoParserOfFlagsOrYamlAndNoRunner() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.joist.cli")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("picocli..", "org.yaml..", "org.apache.beam.runners..")
        .check(MAIN);
  }

  @Test
  void onlyTheHdfsStoreAndOrcNeedHadoop() {
    noClasses()
        .that()
        .haveNameNotMatching("dev\\.joist\\.storage\\.Hadoop.*")
        .and()
        .resideOutsideOfPackage("dev.joist.format.orc")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop..", "org.apache.beam.sdk.io.hdfs..")
        .check(MAIN);
  }

  @Test
  void onlyTheRequestsToS3NeedTheAwsSdk() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.joist.storage.s3")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("software.amazon..")
        .check(MAIN);
  }

  @Test
  void everyPackageOutsideTheApiIsMarkedInternal() {
    assertEquals(
        API,
        MAIN.stream()
            .map(JavaClass::getPackageName)
            .distinct()
            .filter(name -> !MAIN.getPackage(name).isAnnotatedWith(Internal.class))
            .sorted()
            .toList());
  }

  /** These are a promise to callers: one may be added, with thought, but none taken away. */
  @Test
  void thePublicClassesAreExactlyThese() {
    assertEquals(
        """
        FileJoin
        job.BadDataException
        job.Cardinality
        job.Column
        job.EmptyCells
        job.ExportDialect
        job.Format
        job.How
        job.Input
        job.InvalidJobException
        job.Job
        job.JoistException
        job.Normalization
        job.OrderAs
        job.OtherPartitions
        job.Output
        job.Pass
        job.RunFailedException
        job.Side
        job.Step
        job.Strategy
        report.ApplyReport
        report.CheckFailedException
        report.Condition
        report.DiffReport
        report.DiffReport$Change
        report.InputReport
        report.Inspection
        report.Inspection$Column
        report.JoinReport
        report.Key
        report.KeySearch
        report.KeySpread
        report.KeySpread$Frequency
        report.LikeReport
        report.LikeReport$Pair
        report.PassReport
        report.Progress
        report.Progress$Phase
        report.Report
        report.Report$Status
        report.SideReport
        report.Suggestion
        report.Tally
        report.Totals
        report.UnbalancedGroup
        report.WouldMatch
        report.WouldMatch$Example
        transform.Join
        transform.Joined
        transform.RowJoin
        """
            .lines()
            .toList(),
        api().map(type -> type.getName().replace("dev.joist.", "")).sorted().toList());
  }

  @Test
  void noPublicSignatureNamesAnInternalClass() {
    assertEquals(
        List.of(),
        api()
            .flatMap(type -> type.getCodeUnits().stream())
            .filter(unit -> unit.getModifiers().contains(PUBLIC))
            .flatMap(unit -> unit.getAllInvolvedRawTypes().stream())
            .filter(type -> type.getPackageName().startsWith("dev.joist"))
            .filter(type -> !API.contains(type.getPackageName()))
            .toList());
  }
}
