package dev.joist.kernel.row;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackedLongsTest {
  @ParameterizedTest
  @CsvSource({
    "0,1",
    "-1,2",
    "127,2",
    "128,3",
    "-129,3",
    "9223372036854775807,9",
    "-9223372036854775808,9"
  })
  void aNumberTakesTheBytesThatItNeeds(long value, int bytes) {
    Bytes packed = new Bytes();
    PackedLongs.add(value, packed);
    PackedLongs.add(-2, packed);

    assertEquals(value, PackedLongs.read(packed.array(), 0));
    assertEquals(bytes, PackedLongs.end(packed.array(), 0));
    assertEquals(-2, PackedLongs.read(packed.array(), bytes));
  }
}
