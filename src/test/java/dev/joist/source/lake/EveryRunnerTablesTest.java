package dev.joist.source.lake;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A table's mapping of columns and its deleted rows reach the workers of each runner. */
@Tag("runners")
@Tag("slow")
class EveryRunnerTablesTest extends TableExamples {
  @Test
  void aDeltaTableIsJoinedWithAnIcebergTable() throws Exception {
    DeltaTable.writeExample(shell.path("delta"), duck);
    IcebergTable.writeExample(shell.path("iceberg"), duck);

    assertLinesInAnyOrder(
        "k\n1\n3\n",
        shell.run("join ~/delta ~/iceberg --on k --how full --select k --strategy shuffle"));
  }
}
