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
  private static final Path HOME = Path.of(System.getProperty("benchmark.home"));
  private static final String JOIST =
      System.getenv().getOrDefault("JOIST", HOME.resolveSibling("joist").toString());
  private static final String DUCKDB = System.getenv().getOrDefault("DUCKDB", "duckdb");
  private static final String JOIST_HEAP = "-Xmx1g";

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

  /** Builds what the tool needs before its first run. */
  void install(Tool tool) throws IOException, InterruptedException {
    if (tool == Tool.BEAM) {
      Processes.firstLine(HOME.resolve("one-element/build").toString(), JOIST);
    }
  }

  List<String> join(Tool tool, Dataset data, Path output) {
    return switch (tool) {
      case JOIST, JOIST_TENTH -> joist(JOIST_HEAP, data, output);
      case JOIST_256M -> joist("-Xmx256m", data, output);
      case JOIST_SPARK -> words(joist(JOIST_HEAP, data, output), "--runner", "spark");
      case DUCKDB -> duckDb(data, output);
      case SPARK_SQL -> javaPeer(SparkSqlJoin.class, data, output);
      case MAPREDUCE -> javaPeer(MapReduceJoin.class, data, output);
      case SORT_JOIN ->
          words(HOME.resolve("sort-join"), data.left(), data.right(), output, scratch);
      case COPY ->
          words("sh", "-c", "cat \"$1\" \"$2\" >\"$3\"", "copy", data.left(), data.right(), output);
      case BEAM -> words("env", "JAVA_OPTS=" + JOIST_HEAP, HOME.resolve("one-element/run"));
    };
  }

  String version(Tool tool) throws IOException, InterruptedException {
    return switch (tool) {
      case JOIST, JOIST_256M, JOIST_SPARK, JOIST_TENTH, BEAM ->
          Processes.firstLine(JOIST, "--version");
      case DUCKDB -> "DuckDB " + Processes.firstLine(DUCKDB, "--version");
      case SPARK_SQL ->
          "Spark " + org.apache.spark.package$.MODULE$.SPARK_VERSION() + " with " + peerHeap;
      case MAPREDUCE -> "Hadoop " + VersionInfo.getVersion() + " with " + peerHeap;
      case SORT_JOIN -> Processes.firstLine("sort", "--version");
      case COPY -> Processes.firstLine("cat", "--version");
    };
  }

  private static List<String> joist(String heap, Dataset data, Path output) {
    return words(
        "env",
        "JAVA_OPTS=" + heap,
        JOIST,
        "join",
        data.left(),
        data.right(),
        "--on",
        Dataset.KEY,
        "-o",
        output);
  }

  private List<String> duckDb(Dataset data, Path output) {
    String sql =
        """
        SET preserve_insertion_order = false;
        SET temp_directory = %s;
        COPY (
          SELECT * FROM read_csv(%s, %6$s) AS l LEFT JOIN read_csv(%s, %6$s) AS r USING (%s)
        ) TO %s (FORMAT csv, HEADER);
        """
            .formatted(
                literal(scratch),
                literal(data.left()),
                literal(data.right()),
                Dataset.KEY,
                literal(output),
                "all_varchar = true, header = true, delim = ',', quote = '\"', escape = '\"'");
    return words(DUCKDB, "-init", "/dev/null", "-bail", "-c", sql);
  }

  private static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }

  private List<String> javaPeer(Class<?> main, Dataset data, Path output) {
    return words(
        Path.of(System.getProperty("java.home"), "bin", "java"),
        List.of(peerHeap, "-XX:+UseParallelGC", "-Djava.io.tmpdir=" + scratch),
        OPENED_PACKAGES.stream()
            .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
            .toList(),
        List.of("-cp", System.getProperty("java.class.path"), main.getName()),
        List.of(data.left(), data.right(), Dataset.KEY, output, scratch));
  }

  /** Each part as text, with lists spliced in. */
  private static List<String> words(Object... parts) {
    return Stream.of(parts)
        .flatMap(part -> part instanceof List<?> list ? list.stream() : Stream.of(part))
        .map(Object::toString)
        .toList();
  }
}
