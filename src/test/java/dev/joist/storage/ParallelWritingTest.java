package dev.joist.storage;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.joist.kernel.parallel.ParallelMap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file that several threads write has the bytes that one would write. */
class ParallelWritingTest {
  private final byte[] bytes = new byte[5 << 20];
  @TempDir Path folder;

  ParallelWritingTest() {
    new Random(1).nextBytes(bytes);
  }

  private LocalChannel create() throws IOException {
    Path file = folder.resolve("out");
    return new LocalChannel(file.toString(), FileChannel.open(file, CREATE_NEW, WRITE));
  }

  @Test
  void piecesLieBetweenWhatWasWrittenBeforeAndAfter() throws IOException {
    int[] cuts = new Random(2).ints(40, 0, bytes.length).sorted().toArray();
    FilePieces pieces = new FilePieces();
    for (int piece = 1; piece < cuts.length; piece++) {
      pieces.add(Arrays.copyOfRange(bytes, cuts[piece - 1], cuts[piece]));
    }

    try (LocalChannel file = create()) {
      Channels.newOutputStream(file).write(bytes, 0, cuts[0]);
      pieces.writeTo(file);
      Channels.newOutputStream(file).write(bytes, cuts[39], bytes.length - cuts[39]);
    }

    assertArrayEquals(bytes, Files.readAllBytes(folder.resolve("out")));
  }

  @Test
  void aPieceThatIsShorterThanItsPlaceLeavesNoHoleUnnoticed() throws IOException {
    FilePieces pieces = new FilePieces();
    pieces.add(9, out -> out.write(ByteBuffer.allocate(8)));
    pieces.add(bytes);

    try (LocalChannel file = create()) {
      assertThat(
          assertThrows(IOException.class, () -> pieces.writeTo(file)).getMessage(),
          containsString("has changed its length"));
    }
  }

  @Test
  void aFileSystemThatOnlyAppendsGetsTheWritesInTheOrderOfTheirOffsets() throws IOException {
    ByteArrayOutputStream appended = new ByteArrayOutputStream();
    OffsetWriter writer = OffsetWriter.of(Channels.newChannel(appended));
    int length = bytes.length / 16;

    ParallelMap.forEachPart(
        16,
        16,
        part -> {
          int offset = (15 - part) * length;
          writer.write(ByteBuffer.wrap(bytes, offset, length), offset);
        });

    assertArrayEquals(bytes, appended.toByteArray());
  }
}
