package dev.joist.example;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassicJobsTest extends Examples {
  private static final String USER_CLASS = "run pipelines/user-class.yaml";
  private static final String WORKER_DEPARTMENT = "run pipelines/worker-department.yaml";
  private static final String ALLEN = "7499 allen salesman 7698 1989-09-01 1600 300 30\n";

  @ParameterizedTest
  @ValueSource(strings = {"", "--strategy broadcast", "--strategy shuffle", "--strategy cogroup"})
  void bothJobsGiveTheirExpectedRowsUnderEachStrategy(String option) throws IOException {
    for (String job : List.of("user-class", "worker-department")) {
      assertLinesInAnyOrder(
          Files.readString(Path.of("data", job, "expected.txt")),
          shell.run("run pipelines/" + job + ".yaml " + option));
    }
  }

  @Test
  void pathsAfterTheJobAreItsInputsAndThenItsOutput() throws IOException {
    shell.write("a/user-1.txt", "u1 f 30 c1\n").write("b/user-2.txt", "u2 m 40 c9\n");
    shell.write("b/titles.txt", "c1 sales\n");

    assertOutput("", shell.run(USER_CLASS + " ~/a ~/b ~/out.txt"));

    assertThat(
        shell.read("out.txt").lines().toList(),
        containsInAnyOrder("u1,f,30,c1,sales", "u2,m,40,c9,null"));
  }

  @Test
  void workersAndDepartmentsMayShareAFile() throws IOException {
    shell.write("in/all.txt", "10 accounting newyork\n" + ALLEN + "030 sales\n");

    assertOutput("", shell.run(WORKER_DEPARTMENT + " ~/in ~/out"));

    assertEquals("7499 allen 30 sales\n", shell.read("out/part-00000.txt"));
  }

  @Test
  void aValueWithAHashIsKeptWhole() throws IOException {
    shell.write("in/user.txt", "#u#1 f 30 c#1\n").write("in/class.txt", "c#1 C#team\n");
    shell.write("staff/all.txt", ALLEN.replace("allen", "al#len") + "30 sa#les chicago\n");

    assertOutput("#u#1,f,30,c#1,C#team\n", shell.run(USER_CLASS + " ~/in"));
    assertOutput("7499 al#len 30 sa#les\n", shell.run(WORKER_DEPARTMENT + " ~/staff"));
  }

  @Test
  void aShortRowIsNamedByItsLine() throws IOException {
    String wayOut = ". Use `pad` to fill short rows, or --rejects FILE to set such rows aside.";
    shell.write("in/user.txt", "u1 f 30 c1\nu2 m\nu3 f 9 c1\n").write("in/class.txt", "c1 sales\n");
    shell.write(
        "staff/all.txt", "30 sales chicago\n" + ALLEN + "7782 clark manager 7639 20\n" + ALLEN);

    assertBadData(
        "in/user.txt, line 2: 2 fields, but the input has 4" + wayOut,
        shell.run(USER_CLASS + " ~/in"));
    assertBadData(
        "staff/all.txt, line 3: 5 fields, but the input has 8" + wayOut,
        shell.run(WORKER_DEPARTMENT + " ~/staff"));
  }

  @Test
  void aWorkerWithNoDepartmentIsFilled() throws IOException {
    shell.write("in/all.txt", ALLEN + "10 accounting newyork\n");

    assertOutput("7499 allen 30 null\n", shell.run(WORKER_DEPARTMENT + " ~/in"));
  }
}
