package dev.joist.reconcile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("runners")
class EveryRunnerPassesTest extends Examples {
  @Test
  void theBankJobGivesItsExpectedRowsAndItsWorkbook() throws IOException {
    Shell.Result result =
        shell.run("run pipelines/bank.yaml --split-size 200 --report ~/bank.xlsx");
    assertOutput(Files.readString(Path.of("data/bank/settled.txt")), result);
    assertSays("Unbalanced: 1 row of bank and 1 row of books", result);
    try (XSSFWorkbook book = new XSSFWorkbook(Files.newInputStream(shell.path("bank.xlsx")))) {
      assertEquals(10, book.getSheet("Matched").getLastRowNum());
    }
  }
}
