package dev.joist.commit;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.joist.cli.Shell;
import dev.joist.job.InvalidJobException;
import dev.joist.pipeline.Runners;
import dev.joist.storage.IfExists;
import dev.joist.storage.LocationResolver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OldDirectoryTest {
  private static final String JOB = "0b7e5c1a-93f2-4d6b-8a10-5f3c2e9d7a44";

  @TempDir Path folder;

  private OldDirectory holding(String file) throws IOException {
    new Shell(folder).write(file, "");
    try (LocationResolver resolver = new LocationResolver(Runners.localOptions())) {
      return new OldDirectory(
          Destination.of(folder + "/", resolver, Destination.Role.RESULT, IfExists.REPLACE));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "part-00000.csv",
        "part-123456.jsonl.zst",
        "part-00003",
        "part-r-00007.deflate",
        "part-m-00000.avro",
        "part-r-00000-" + JOB + ".gz.parquet",
        "part-00000-" + JOB + "-c000.snappy.parquet",
        "part-00000-" + JOB + "_00003.c000.zstd.parquet",
        "part-00000-tid-4178615623264760328-" + JOB + "-12-1-c000.csv",
        ".part-00000-" + JOB + ".c000.json.crc",
        "._SUCCESS.crc"
      })
  void partsOfJoistHadoopAndSparkAreAResults(String name) throws IOException {
    assertEquals(List.of(name), holding(name).ownFiles());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "part-numbers.xlsx",
        "part-1.csv",
        "part-2024.csv",
        "part-10442.pdf",
        "part-00000.csv.bak",
        "part-00000-notes.txt",
        "part-00000 (copy).csv",
        ".part-list.crc",
        "a=1/part-list.csv"
      })
  void anyOtherNameIsSomeonesFile(String name) {
    assertThat(
        assertThrows(InvalidJobException.class, () -> holding(name)).getMessage(),
        containsString("holds " + name + ", which is no part of a result"));
  }
}
