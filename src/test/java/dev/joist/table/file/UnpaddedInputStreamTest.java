package dev.joist.table.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class UnpaddedInputStreamTest {
  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of("a", "bc\n", "\0", "\u001A", "\0".repeat(9_000), "x".repeat(8_191))
        .list()
        .ofMaxSize(8)
        .map(pieces -> String.join("", pieces));
  }

  @Provide
  Arbitrary<Integer> readSizes() {
    return Arbitraries.of(1, 2, 3, 100, 8_192, 100_000);
  }

  @Property(tries = 300, seed = "1")
  void onlyThePaddingAtTheEndIsDropped(
      @ForAll("texts") String text, @ForAll("readSizes") int readBytes) throws IOException {
    InputStream in =
        new UnpaddedInputStream(new ByteArrayInputStream(text.getBytes(UTF_8)), 1 << 20);
    ByteArrayOutputStream read = new ByteArrayOutputStream();
    byte[] buffer = new byte[1 + readBytes];
    for (int count = 0; count >= 0; count = in.read(buffer, 1, readBytes)) {
      read.write(buffer, 1, count);
    }

    int end = text.length();
    while (end > 0 && "\0\u001A".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    assertEquals(text.substring(0, end), read.toString(UTF_8));
  }
}
