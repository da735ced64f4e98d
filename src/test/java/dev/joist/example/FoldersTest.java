package dev.joist.example;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;

import dev.joist.cli.Shell;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files of a folder are rows of its table. */
class FoldersTest extends Examples {
  private static final String LOCAL = "--runner local";

  @ParameterizedTest
  @ValueSource(strings = {"t", "t/*/*.csv", "t/**/*.csv"})
  void aPartitionMayStartWithAnUnderscore(String path) throws IOException {
    shell.write("t/_src=a/p.csv", "k\n1\n").write("t/b/p.csv", "k\n2\n");

    assertOutput("k,name\n1,one\n2,two\n", readPath(path, LOCAL));
  }

  @ParameterizedTest
  @ValueSource(strings = {"t", "t/*", "t/*.csv", "t/**/*.csv"})
  void aHiddenFileIsNamedUnlessItIsAMarker(String path) throws IOException {
    for (String name : List.of("a.csv", "_late.csv", "_SUCCESS", ".a.csv.crc", "._a.csv")) {
      shell.write("t/" + name, "k\n1\n");
    }

    Shell.Result result = readPath(path, LOCAL);

    assertOutput("k,name\n1,one\n", result);
    assertThat(result.err(), containsString("are hidden: t/_late.csv.\n"));
  }
}
