package dev.joist.storage.codec;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.joist.job.RunFailedException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.tukaani.xz.CorruptedInputException;

/** The files here name a dictionary of 1 MiB. */
class SmallHeapXzTest {
  private static final int SMALL_HEAP = 256 << 10;

  /** Returns noise that repeats after so many bytes. */
  private static byte[] repeating(int period) throws IOException {
    byte[] noise = new byte[period];
    new Random(5).nextBytes(noise);
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    while (content.size() < 300_000) {
      content.write(noise);
    }
    return content.toByteArray();
  }

  private static byte[] read(byte[] file, long heapBytes) throws IOException {
    try (InputStream in =
        new SmallHeapXz(new BufferedInputStream(new ByteArrayInputStream(file)), heapBytes)) {
      return in.readAllBytes();
    }
  }

  @Test
  void contentThatLooksBackOnlyALittleNeedsNoLargeDictionary() throws IOException {
    byte[] content = repeating(10_000);

    assertArrayEquals(content, read(Archives.compress(Codec.XZ, content), SMALL_HEAP));
  }

  @Test
  void contentThatLooksFurtherBackNamesTheHeapThatItNeeds() throws IOException {
    byte[] content = repeating(150_000);
    byte[] file = Archives.compress(Codec.XZ, content);

    assertThat(
        assertThrows(RunFailedException.class, () -> read(file, SMALL_HEAP)).getMessage(),
        containsString(
            "a dictionary of 1 MiB in the heap. Give Java more, such as with JAVA_OPTS=-Xmx4m"));
    assertArrayEquals(content, read(file, 4 << 20));
  }

  @Test
  void aDamagedHeaderIsNotMended() throws IOException {
    byte[] file = Archives.compress(Codec.XZ, repeating(10_000));
    int dictionaryCode = 16;
    file[dictionaryCode]++;

    assertThrows(CorruptedInputException.class, () -> read(file, SMALL_HEAP));
  }
}
