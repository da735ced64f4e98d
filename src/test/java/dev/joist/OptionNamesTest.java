package dev.joist;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.joist.cli.ProfileOptions;
import dev.joist.cli.Shell;
import dev.joist.driver.MethodNames;
import dev.joist.job.InvalidJobException;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An error names an option as its reader would set it. */
class OptionNamesTest {
  @TempDir Path folder;

  @Test
  void oneErrorNamesAFlagAKeyOrAMethod() throws IOException {
    Shell shell =
        new Shell(folder)
            .write("l.csv", "1,p\n")
            .write("r.csv", "k,b\n1,x\n")
            .write(
                "job.yaml",
                "inputs: {l: {path: l.csv}, r: {path: r.csv}}\njoins: [{with: r, on: k}]\n");
    assertThat(
        shell.run("join ~/l.csv ~/r.csv --on k").err(),
        endsWith("use --no-header or --columns (with left- or right- for one input).\n"));
    assertThat(shell.run("run ~/job.yaml").err(), endsWith("use `no-header` or `columns`.\n"));
    FileJoin join = FileJoin.of(Jobs.of(shell, "l.csv", step -> step));
    assertThat(
        assertThrows(InvalidJobException.class, () -> join.run(ProfileOptions.create()))
            .getMessage(),
        containsString("use Input.withHeader(false) or Input.withColumns."));
  }

  @Test
  void aFlagForOneInputKeepsItsSide() {
    assertEquals(
        "Give Step.withLeftOn, the right input's Input.withAdd or Output.withAdd.",
        MethodNames.in("Give --left-on, --right-add or --add."));
  }

  @Test
  void theUsersTextIsKept() {
    String message =
        "a/--skip --skip.csv, line 2: \"x \\\" --skip\" or '1 --on' is no --such.\n  a --skip";
    assertEquals(message, MethodNames.in(message));
  }
}
