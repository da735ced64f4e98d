package dev.joist.format.delimited.scan;

import dev.joist.job.ExportDialect;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.Utf8;

/**
 * Undoes the escapes of a record's values, and finds its nulls. The record's own bytes stay as they
 * were read.
 */
final class Unescaper {
  private static final int OCTAL_DIGITS = 3;
  private static final int HEX_DIGITS = 2;

  private final Dialect dialect;
  private final byte delimiterStart;
  private final Bytes copy = new Bytes();

  /** The index of the last byte that an escape has used. */
  private int at;

  Unescaper(Dialect dialect) {
    this.dialect = dialect;
    delimiterStart = dialect.delimiterBytes()[0];
  }

  /**
   * Points the fields of the record between two indexes at their values. Returns false if an escape
   * made one no text.
   */
  boolean apply(Fields fields, int start, int end) {
    int count = fields.count();
    copy.clear();
    copy.add(fields.bytes(), start, end);
    byte[] bytes = copy.array();
    fields.reset(bytes);
    boolean valid = true;
    for (int column = 0; column < count; column++) {
      int from = fields.start(column) - start;
      int to = fields.end(column) - start;
      boolean quoted = from > 0 && bytes[from - 1] == dialect.quote();
      if (!quoted && isNull(bytes, from, to)) {
        fields.add(from, from, Fields.NULL, false);
        continue;
      }
      int kept = quoted || dialect.escapesEverywhere() ? unescape(bytes, from, to, quoted) : to;
      valid &=
          kept == to
              || dialect.export() != ExportDialect.POSTGRES
              || Utf8.isValid(bytes, from, kept);
      fields.add(from, kept, fields.origin(column), fields.isBare(column));
    }
    return valid;
  }

  private boolean isNull(byte[] bytes, int from, int to) {
    if (dialect.export() == ExportDialect.POSTGRES_CSV) {
      return from == to;
    }
    return dialect.export() != null
        && to - from == 2
        && bytes[from] == (dialect.hasDatabaseEscapes() ? dialect.escape() : '\\')
        && bytes[from + 1] == 'N';
  }

  /** Returns the value's new end. */
  private int unescape(byte[] bytes, int from, int to, boolean quoted) {
    int kept = from;
    for (at = from; at < to; at++) {
      byte value = bytes[at];
      if (at + 1 < to && escapes(value, bytes[at + 1], quoted)) {
        at++;
        value =
            value == dialect.escape() && dialect.hasDatabaseEscapes()
                ? (byte) decode(bytes, to)
                : bytes[at];
      }
      bytes[kept++] = value;
    }
    return kept;
  }

  /**
   * Where nothing is quoted, a writer escapes only what would be misread. Before anything else the
   * escape is text, as in {@code C:\temp}.
   */
  private boolean escapes(byte value, byte next, boolean quoted) {
    if (quoted || dialect.hasDatabaseEscapes()) {
      return value == dialect.escape() || (quoted && value == dialect.quote());
    }
    return value == dialect.escape()
        && (next == value
            || next == delimiterStart
            || next == '"'
            || next == '\n'
            || next == '\r'
            || (next == '\t' && dialect.isWhitespace()));
  }

  /**
   * The sequences are those of MySQL's LOAD DATA and PostgreSQL's COPY. In both, any other byte
   * stands for itself.
   */
  private int decode(byte[] bytes, int to) {
    int letter = bytes[at];
    boolean mysql = dialect.export() == ExportDialect.MYSQL;
    return switch (letter) {
      case 'b' -> '\b';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'Z' -> mysql ? 0x1A : letter;
      case 'f' -> mysql ? letter : '\f';
      case 'v' -> mysql ? letter : 0x0B;
      case 'x' ->
          mysql || at + 1 == to || Character.digit(bytes[at + 1], 16) < 0
              ? letter
              : number(bytes, at + 1, Math.min(to, at + 1 + HEX_DIGITS), 16);
      case '0', '1', '2', '3', '4', '5', '6', '7' ->
          !mysql
              ? number(bytes, at, Math.min(to, at + OCTAL_DIGITS), 8)
              : letter == '0' ? 0 : letter;
      default -> letter;
    };
  }

  private int number(byte[] bytes, int from, int to, int radix) {
    int number = 0;
    for (int next = from; next < to && Character.digit(bytes[next], radix) >= 0; next++) {
      number = number * radix + Character.digit(bytes[next], radix);
      at = next;
    }
    return number;
  }
}
