package dev.joist.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiscoveryCommandsTest {
  @TempDir Path folder;

  @Test
  void inspectTakesTheOptionsOfAnInputAndWritesItsReport() throws IOException {
    Shell shell = new Shell(folder).write("a.csv", "A1;Ann\nB2;Bob\n");
    Shell.Result result = shell.run("inspect ~/a.csv --columns code,person --report ~/a.json");
    assertThat(result.err(), result.exit(), is(0));
    assertThat(result.out(), containsString("person"));
    assertThat(shell.read("a.json"), containsString("\"keys\""));
  }

  @Test
  void checkWithNoKeyPrintsTheJoinWithoutItsReport() throws IOException {
    Shell shell =
        new Shell(folder)
            .write("l.csv", "buyer\nC-101\nC-207\nC-101\nC-355\nC-412\n")
            .write("r.csv", "code\nC-101\nC-207\nC-355\nC-412\n");
    Shell.Result result = shell.run("check ~/l.csv ~/r.csv --report ~/k.json --how inner");
    assertThat(result.err(), result.exit(), is(0));
    assertThat(result.out(), containsString("joist join l.csv r.csv --how inner --on buyer=code"));
    assertThat(shell.read("k.json"), containsString("\"suggestions\""));
  }
}
