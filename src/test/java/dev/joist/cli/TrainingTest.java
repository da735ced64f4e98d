package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher hides a training's failures, which only make every later start slow. */
@Tag("slow")
class TrainingTest {
  @Test
  void everyJobOfTheTrainingSucceeds(@TempDir Path folder) throws Exception {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    assertEquals(
        0, Training.run(new PrintStream(err, true, UTF_8), folder), () -> err.toString(UTF_8));
  }
}
