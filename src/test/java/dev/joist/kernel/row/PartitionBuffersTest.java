package dev.joist.kernel.row;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PartitionBuffersTest {
  private static final int PARTITIONS = 20;

  @Test
  void eachPartitionHasItsOwnRowsThoughBuffersChangeHands() {
    Random random = new Random(1);
    PartitionBuffers buffers = new PartitionBuffers(PARTITIONS, 1000);
    for (int run = 0; run < 200; run++) {
      ByteArrayOutputStream[] expected = new ByteArrayOutputStream[PARTITIONS];
      Arrays.setAll(expected, any -> new ByteArrayOutputStream());
      int first = random.nextInt(PARTITIONS);
      int width = 1 + random.nextInt(PARTITIONS);
      for (int row = random.nextInt(300); row > 0; row--) {
        int partition = (first + random.nextInt(width)) % PARTITIONS;
        byte[] bytes = new byte[150];
        random.nextBytes(bytes);
        int from = random.nextInt(149);
        int length = 1 + random.nextInt(149 - from);
        buffers.bytesInTurn(partition).addRow(bytes, from, from + length);
        buffers.added(partition, length);
        expected[partition].write(bytes, from, length);
      }
      for (int partition = 0; partition < PARTITIONS; partition++) {
        assertArrayEquals(expected[partition].toByteArray(), buffers.bytes(partition).toArray());
      }
      assertEquals(
          Arrays.stream(expected).filter(rows -> rows.size() > 0).count(), buffers.filled());
      buffers.clear();
    }
  }
}
