package dev.joist.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Sums up a CSV file's values, whatever its header, its quoting and the order of its rows. */
final class Checksum {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  /** No byte has this value, so a comma within quotes differs from one between fields. */
  private static final int END_OF_FIELD = 257;

  private long rows = -1;
  private long sum;
  private long row;
  private boolean inQuotes;
  private boolean afterClosingQuote;

  private Checksum() {}

  /** Returns the count of rows and the sum of their hashes. */
  static String of(Path file) throws IOException {
    Checksum checksum = new Checksum();
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = Files.newInputStream(file)) {
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        for (int i = 0; i < length; i++) {
          checksum.accept(buffer[i] & 0xFF);
        }
      }
    }
    if (checksum.row != 0) {
      checksum.endRow();
    }
    return checksum.rows + ":" + Long.toHexString(checksum.sum);
  }

  private void accept(int character) {
    if (character == '"') {
      if (afterClosingQuote) {
        add(character);
      }
      afterClosingQuote = inQuotes;
      inQuotes = !inQuotes;
      return;
    }
    afterClosingQuote = false;
    if (character == '\n' && !inQuotes) {
      endRow();
    } else {
      add(character == ',' && !inQuotes ? END_OF_FIELD : character);
    }
  }

  private void add(int symbol) {
    row = (row + symbol + 1) * MULTIPLIER;
  }

  private void endRow() {
    if (++rows > 0) {
      // The row's hash is linear: unmixed, two rows could swap values without changing the sum.
      long mixed = (row ^ row >>> 32) * MULTIPLIER;
      sum += mixed ^ mixed >>> 29;
    }
    row = 0;
  }
}
