package dev.joist;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.format.AvroFiles;
import dev.joist.format.DuckDb;
import dev.joist.format.OrcFiles;
import dev.joist.source.lake.DeltaTable;
import dev.joist.source.lake.IcebergTable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The jar for a cluster, whose engine puts its own libraries first on the class path. */
@Tag("runners")
@EnabledIfSystemProperty(named = "joist.runner", matches = "spark|flink")
class ClusterJarIT {
  private static final String RUNNER = System.getProperty("joist.runner");
  private static final String ENGINE = System.getProperty("joist.engine");

  @RegisterExtension final Processes processes = new Processes();

  private final Path jar =
      Path.of(System.getProperty("joist.jar"))
          .resolveSibling(
              "joist-" + ENGINE + (RUNNER.equals("spark") ? "-submit.jar" : "-run.jar"));

  /** Spark 3.5.0 has older versions of these than Joist needs. */
  @Test
  void itHasNoLibraryUnderANameThatAnEngineCouldShadow() throws IOException {
    String shadowed =
        "(org/apache/commons/(io|compress|codec|lang3)|com/fasterxml|org/yaml|org/apache/parquet|shaded/parquet|io/airlift|org/tukaani|software/amazon|org/apache/(avro|orc|iceberg)|io/delta|org/roaringbitmap|com/github/benmanes)/.*class";
    try (ZipFile entries = new ZipFile(jar.toFile())) {
      assertEquals(
          List.of(),
          entries.stream().map(ZipEntry::getName).filter(name -> name.matches(shadowed)).toList());
    }
  }

  @Test
  void itRunsAChainBehindTheEnginesLibraries(@TempDir Path folder) throws Exception {
    String job = Path.of("pipelines/orders.yaml").toAbsolutePath().toString();
    assertEquals(Checkout.expectedOrders(), run(folder, "run", job).out());
  }

  @Test
  void itJoinsParquetWithAWorkbookThere(@TempDir Path folder) throws Exception {
    Shell shell = new Shell(folder).write("r.csv", "k,b\n1,x\n");
    assertEquals(
        0, shell.run("join ~/r.csv ~/r.csv --on k --how semi -o ~/r.xlsx --runner local").exit());
    // The library decodes the booleans.
    try (DuckDb duck = new DuckDb(folder)) {
      duck.run(
          "COPY (SELECT 1 AS k, true AS ok, 2.50 AS price) TO '~/l.parquet' (PARQUET_VERSION v2)");
      run(folder, "join", "l.parquet", "r.xlsx", "--on", "k", "-o", "out.parquet");
      assertEquals(List.of("1|true|2.50|x"), duck.rows("FROM '~/out.parquet'"));
    }
  }

  @Test
  void itJoinsTablesWithALogThere(@TempDir Path folder) throws Exception {
    try (DuckDb duck = new DuckDb(folder)) {
      DeltaTable.writeExample(folder.resolve("delta"), duck);
      IcebergTable.writeExample(folder.resolve("iceberg"), duck);
    }
    assertEquals(
        "k\n1\n3\n",
        run(folder, "join", "delta", "iceberg", "--on=k", "--how=full", "--select=k").out());
  }

  @Test
  void itJoinsAvroWithOrcBesideTheEnginesOwn(@TempDir Path folder) throws Exception {
    new Shell(folder)
        .write("l.avro", AvroFiles.numbered(2, "deflate"))
        .write("r.orc", OrcFiles.numbered(1, CompressionKind.ZLIB));
    assertEquals(
        "k,v\n2,v2\n", run(folder, "join", "l.avro", "r.orc", "--on=k", "--how=anti").out());
  }

  private Shell.Result run(Path folder, String... arguments) throws Exception {
    String engine;
    try (Stream<Path> libraries = Files.list(jar.resolveSibling(ENGINE + "-libs"))) {
      engine =
          libraries
              .filter(library -> !library.getFileName().toString().startsWith("beam-"))
              .map(Path::toString)
              .collect(Collectors.joining(":"));
    }
    ProcessBuilder command =
        Processes.command(folder, Processes.JAVA, "-Xmx1g", "-XX:TieredStopAtLevel=1");
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(flag -> flag.startsWith("--add-opens"))
        .forEach(command.command()::add);
    command.command().addAll(List.of("-cp", engine + ":" + jar, "dev.joist.cli.Main"));
    command.command().addAll(List.of(arguments));
    command.command().addAll(List.of("--runner", RUNNER));
    return processes.succeed(command);
  }
}
