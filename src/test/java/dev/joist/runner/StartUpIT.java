package dev.joist.runner;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.Shell;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A small join is quick only while it starts none of the large libraries. */
@Tag("slow")
class StartUpIT {
  @Test
  @Timeout(120)
  void aJoinOfLocalFilesLoadsNoLibraryThatItDoesNotNeed(@TempDir Path folder) throws Exception {
    Shell shell = new Shell(folder).write("l.csv", "k,a\n1,x\n").write("r.csv", "k,b\n1,y\n");
    Process join =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-Xlog:class+load:file=classes",
                "-jar",
                System.getProperty("joist.jar"),
                "join",
                "l.csv",
                "r.csv",
                "--on",
                "k",
                "-o",
                "out.csv")
            .directory(folder.toFile())
            .redirectError(shell.path("err").toFile())
            .start();
    try {
      assertEquals(0, join.waitFor(), shell.read("err"));
    } finally {
      join.destroyForcibly();
    }
    assertEquals("k,a,b\n1,x,y\n", shell.read("out.csv"));
    String classes = shell.read("classes");
    assertTrue(classes.contains(" " + LocalRunner.class.getName() + " "));
    assertThat(
        Stream.of(
                " org.apache.beam.sdk.options.PipelineOptionsFactory ",
                " com.fasterxml.jackson.databind.ObjectMapper ",
                " org.apache.hadoop.",
                " net.bytebuddy.",
                " org.xerial.snappy.",
                " dev.joist.format.parquet.",
                " dev.joist.format.json.",
                " dev.joist.format.xlsx.",
                " org.apache.parquet.",
                " org.tukaani.xz.",
                " io.airlift.compress.",
                " org.apache.commons.compress.archivers.",
                " picocli.CommandLine ")
            .filter(classes::contains)
            .toList(),
        empty());
  }
}
