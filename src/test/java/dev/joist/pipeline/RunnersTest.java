package dev.joist.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.ProfileOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("runners")
class RunnersTest {
  @Test
  void workersHaveTheSlotsThatTheRunnerIsGiven() {
    String option =
        switch (System.getProperty("joist.runner", "direct")) {
          case "spark" -> "--sparkMaster=local[13]";
          case "flink" -> "--parallelism=13";
          default -> "--targetParallelism=13";
        };
    assertEquals(13, Runners.workers(ProfileOptions.create(option), null).parallelism());
  }
}
