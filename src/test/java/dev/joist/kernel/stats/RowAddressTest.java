package dev.joist.kernel.stats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.kernel.row.Bytes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowAddressTest {
  @ParameterizedTest
  @CsvSource({
    "0,1,0",
    "65535,140737488355327,0",
    "65536,1,0",
    "0,140737488355328,0",
    "3,7,1",
    "0,-1,0"
  })
  void readsWhatWasWritten(int file, long line, int sameLine) {
    Bytes bytes = new Bytes();
    bytes.add(9);
    RowAddress.write(file, line, sameLine, bytes);

    assertEquals(new RowAddress(2, file, line, sameLine), RowAddress.read(2, bytes.array(), 1));
  }
}
