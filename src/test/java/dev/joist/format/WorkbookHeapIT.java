package dev.joist.format;

import static dev.joist.format.Workbooks.rows;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.Processes;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class WorkbookHeapIT extends FormatExamples {
  @RegisterExtension final Processes processes = new Processes();

  @Test
  void sharedStringsNeedNotFitInTheHeap() throws Exception {
    String filler = " lorem ipsum".repeat(50);
    String strings =
        IntStream.range(0, 100_000)
            .mapToObj(number -> "<si><t>" + number + filler + "</t></si>")
            .collect(Collectors.joining("", "<sst>", "</sst>"));
    shell.write(
        "l.xlsx",
        new Workbooks()
            .sheet("S", rows("k|v", "1|<c t='s'><v>99999</v></c>"))
            .with("sharedStrings", strings)
            .bytes());
    processes.succeed(
        Processes.command(
            shell.path(""),
            Processes.JAVA,
            "-Xmx48m",
            "-jar",
            System.getProperty("joist.jar"),
            "join",
            "l.xlsx",
            "r.csv",
            "--on",
            "k",
            "--runner",
            "local",
            "-o",
            "out.csv"));
    assertEquals("k,v,name\n1,99999" + filler + ",one\n", shell.read("out.csv"));
  }
}
