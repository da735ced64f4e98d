package dev.joist.format.delimited.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LineEndsTest {
  @Test
  void aCrLfIsOneWhereverItLies() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 40; round++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(random.nextInt(200_000), 0, 3)
          .forEach(place -> text.append("\r\nx".charAt(place)));
      InputStream in = new ByteArrayInputStream((text + "\n\n").getBytes(UTF_8));
      assertEquals(
          text.toString().replace("\r\n", "\n").replace("x", "").length(),
          LineEnds.count(in, text.length()));
    }
  }
}
