package dev.joist.source.database;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.source.database.spool.Spool;
import dev.joist.source.database.spool.SpoolWriter;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/**
 * Reads the text format of PostgreSQL's {@code COPY}, and makes no strings of it. For one thread.
 */
final class CopyReader {
  private final SpoolWriter out;
  private final int width;
  private final Bytes line = new Bytes();

  CopyReader(SpoolWriter out, int width) {
    this.out = out;
    this.width = width;
  }

  static Spool read(Connection connection, String select, Fetch fetch)
      throws SQLException, IOException {
    try (SpoolWriter out = fetch.newWriter()) {
      CopyReader reader = new CopyReader(out, fetch.wanted().size());
      CopyOut copy =
          connection
              .unwrap(PGConnection.class)
              .getCopyAPI()
              .copyOut("COPY (" + select + ") TO STDOUT");
      for (byte[] row = copy.readFromCopy(); row != null; row = copy.readFromCopy()) {
        reader.add(row);
      }
      Spool spool = out.finish();
      if (spool.size().rows() != copy.getHandledRowCount()) {
        throw new SQLException(
            "the server counted %d rows, but %d arrived"
                .formatted(copy.getHandledRowCount(), spool.size().rows()));
      }
      return spool;
    }
  }

  /** Adds one message of the server, which is one row and its line break. */
  void add(byte[] row) throws SQLException, IOException {
    line.clear();
    line.add(row, 0, row.length);
    byte[] bytes = line.array();
    int end = row.length - 1;
    int backslash = Swar.indexOf(bytes, 0, end, '\\');
    int from = 0;
    for (int column = 0; column < width && from <= end; column++) {
      int to = Swar.indexOf(bytes, from, end, '\t');
      if (backslash >= to) {
        out.addText(column, bytes, from, to);
      } else {
        if (to - from == 2 && backslash == from && bytes[from + 1] == 'N') {
          out.addNull();
        } else {
          out.addText(column, bytes, from, unescape(bytes, backslash, to));
        }
        backslash = Swar.indexOf(bytes, to, end, '\\');
      }
      from = to + 1;
      if (column == width - 1 && to == end && bytes[end] == '\n') {
        out.endRow();
        return;
      }
    }
    throw new SQLException(
        "the server sent something other than one row of " + Phrases.count(width, "column"));
  }

  /** Works in place, and returns the new end. The server writes no octal or hexadecimal escapes. */
  private static int unescape(byte[] bytes, int from, int to) {
    int filled = from;
    int at = from;
    while (at < to) {
      byte next = bytes[at++];
      if (next == '\\') {
        next = bytes[at++];
        next =
            switch (next) {
              case 'b' -> '\b';
              case 'f' -> '\f';
              case 'n' -> '\n';
              case 'r' -> '\r';
              case 't' -> '\t';
              case 'v' -> 0x0B;
              default -> next;
            };
      }
      bytes[filled++] = next;
    }
    return filled;
  }
}
