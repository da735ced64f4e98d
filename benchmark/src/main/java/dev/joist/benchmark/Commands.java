package dev.joist.benchmark;

import dev.joist.benchmark.peer.MapReduceJoin;
import dev.joist.benchmark.peer.SparkSqlJoin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.util.VersionInfo;

/** The command line that starts each tool. */
final class Commands {
  static final Path HOME = Path.of(System.getProperty("benchmark.home"));
  private static final String JOIST =
      System.getenv().getOrDefault("JOIST", HOME.resolveSibling("joist").toString());
  private static final String DUCKDB = System.getenv().getOrDefault("DUCKDB", "duckdb");
  private static final String PYTHON = System.getenv().getOrDefault("PYTHON", "python3");
  private static final String JOIST_HEAP = "-Xmx1g";
  private static final String SMALL_HEAP = "-Xmx256m";

  /** What Spark's own launcher opens on Java 17. */
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.io",
          "java.net",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.security.action",
          "sun.util.calendar");

  private final Path scratch;
  private final String peerHeap;

  Commands(Path scratch, String peerHeap) {
    this.scratch = scratch;
    this.peerHeap = "-Xmx" + peerHeap;
  }

  List<String> join(Tool tool, Dataset data, Path output) {
    return switch (tool) {
      case JOIST, JOIST_EVEN, JOIST_FIRST_PASS, JOIST_FILES ->
          joist(JOIST, JOIST_HEAP, data, output);
      case JOIST_512M -> joist(JOIST, "-Xmx512m", data, output);
      case JOIST_TENTH ->
          joist(JOIST, data.work() == Work.AS_OF_NO_KEY ? SMALL_HEAP : JOIST_HEAP, data, output);
      case JOIST_256M -> joist(JOIST, SMALL_HEAP, data, output);
      case JOIST_SPARK -> words(joist(JOIST, JOIST_HEAP, data, output), "--runner", "spark");
      case JOIST_ORDERED -> words(joist(JOIST, JOIST_HEAP, data, output), "--keep-order");
      case DUCKDB ->
          duckDb(
              data.work().scenario().settings(), data.work().scenario().query(data), data, output);
      case DUCKDB_PLAIN -> duckDb("", GenomeOverlap.plainQuery(data), data, output);
      case PSQL_DUCKDB ->
          words(
              "sh",
              "-c",
              "psql -X -c \"$0\" && exec \"$@\"",
              DatabaseDiff.export(data, scratch.resolve("export.csv")),
              duckDb("", DatabaseDiff.query(data, scratch.resolve("export.csv")), data, output));
      case POLARS -> polars(data, output);
      case RAPIDFUZZ, SPLINK ->
          words(PYTHON, HOME.resolve(tool + "-join.py"), output, data.files());
      case SPARK_SQL -> javaPeer(SparkSqlJoin.class, data, output);
      case MAPREDUCE -> javaPeer(MapReduceJoin.class, data, output);
      case SORT_JOIN ->
          words(HOME.resolve("sort-join"), data.left(), data.right(), output, scratch);
      case BEDTOOLS ->
          words(
              "sh",
              "-c",
              "bedtools intersect -wa -wb -a \"$1\" -b \"$2\" >\"$0\"",
              output,
              data.files());
      case COPY -> words("sh", "-c", "cat \"$@\" >\"$0\"", output, data.files());
    };
  }

  String version(Tool tool) throws IOException, InterruptedException {
    return switch (tool) {
      case JOIST,
          JOIST_256M,
          JOIST_512M,
          JOIST_FIRST_PASS,
          JOIST_FILES,
          JOIST_SPARK,
          JOIST_TENTH,
          JOIST_EVEN,
          JOIST_ORDERED ->
          Processes.firstLine(JOIST, "--version");
      case DUCKDB, DUCKDB_PLAIN -> "DuckDB " + Processes.firstLine(DUCKDB, "--version");
      case POLARS ->
          "Polars " + Processes.firstLine(PYTHON, "-c", "import polars; print(polars.__version__)");
      case RAPIDFUZZ, SPLINK ->
          tool
              + " "
              + Processes.firstLine(
                  PYTHON, "-c", "import %1$s; print(%1$s.__version__)".formatted(tool));
      case SPARK_SQL ->
          "Spark " + org.apache.spark.package$.MODULE$.SPARK_VERSION() + " with " + peerHeap;
      case MAPREDUCE -> "Hadoop " + VersionInfo.getVersion() + " with " + peerHeap;
      case SORT_JOIN -> Processes.firstLine("sort", "--version");
      case PSQL_DUCKDB -> Processes.firstLine("psql", "--version");
      case BEDTOOLS -> Processes.firstLine("bedtools", "--version");
      case COPY -> Processes.firstLine("cat", "--version");
    };
  }

  private static List<String> joist(String launcher, String heap, Dataset data, Path output) {
    List<String> review =
        data.work().scenario() instanceof SimilarWorks
            ? words("--review", reviewBeside(output))
            : List.of();
    return words("env", "JAVA_OPTS=" + heap, launcher, data.arguments(), review, "-o", output);
  }

  static Path reviewBeside(Path output) {
    return output.resolveSibling("review.csv");
  }

  private static List<String> polars(Dataset data, Path output) {
    List<String> joins =
        data.work().dimensions().stream()
            .flatMap(dimension -> words(data.file(dimension), dimension.key()).stream())
            .toList();
    return words(PYTHON, HOME.resolve("polars-join.py"), output, data.left(), joins);
  }

  private List<String> duckDb(String settings, String query, Dataset data, Path output) {
    return sql(
        "SET preserve_insertion_order = false; SET temp_directory = %s; %s%s"
            .formatted(
                FileFormat.literal(scratch),
                settings,
                data.work().outputFormat().write(query, output)));
  }

  /** Has DuckDB run statements. */
  static List<String> sql(String statements) {
    return words(DUCKDB, "-init", "/dev/null", "-bail", "-c", statements);
  }

  private List<String> javaPeer(Class<?> main, Dataset data, Path output) {
    return words(
        Path.of(System.getProperty("java.home"), "bin", "java"),
        List.of(peerHeap, "-XX:+UseParallelGC", "-Djava.io.tmpdir=" + scratch),
        OPENED_PACKAGES.stream()
            .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
            .toList(),
        List.of("-cp", System.getProperty("java.class.path"), main.getName()),
        List.of(data.left(), data.right(), Dimension.CUSTOMERS.key(), output, scratch));
  }

  /** Each part as text, with lists spliced in. */
  static List<String> words(Object... parts) {
    return Stream.of(parts)
        .flatMap(part -> part instanceof List<?> list ? list.stream() : Stream.of(part))
        .map(Object::toString)
        .toList();
  }
}
