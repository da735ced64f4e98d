package dev.joist.source.database.spool;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import java.util.HexFormat;

/** Reads the text that a database gives for a value, as the bytes of a type. For one thread. */
interface ValueParser {
  /** Returns false if the type does not hold the value exactly. It may have added bytes even so. */
  boolean parse(byte[] bytes, int from, int to, Bytes out);

  /** Returns the type of the values that it has taken, which were declared to be of this one. */
  default ColumnType found(ColumnType declared) {
    return declared;
  }

  static ValueParser of(ColumnType type, boolean padded) {
    if (type instanceof ColumnType.Int whole) {
      return NumberParsers.of(whole);
    }
    if (type instanceof ColumnType.Decimal decimal) {
      return NumberParsers.of(decimal);
    }
    if (type instanceof ColumnType.Floating floating) {
      return NumberParsers.of(floating);
    }
    if (type instanceof ColumnType.NumberText) {
      return new NumberParsers.Unbounded();
    }
    if (type == ColumnType.Simple.DATE
        || type instanceof ColumnType.Time
        || type instanceof ColumnType.Timestamp) {
      return new MomentParser(type);
    }
    if (type instanceof ColumnType.ListOf list) {
      return new ArrayParser(of(list.element(), padded));
    }
    if (type instanceof ColumnType.Binary) {
      return (bytes, from, to, out) ->
          to - from >= 2
              && bytes[from] == '\\'
              && bytes[from + 1] == 'x'
              && addHex(bytes, from + 2, to, out);
    }
    if (type == ColumnType.Simple.UUID) {
      return ValueParser::addUuid;
    }
    if (type == ColumnType.Simple.BOOLEAN) {
      return (bytes, from, to, out) -> {
        out.add(bytes[from] == 't' ? 1 : 0);
        return to - from == 1 && (bytes[from] == 't' || bytes[from] == 'f');
      };
    }
    return (bytes, from, to, out) -> {
      int end = to;
      while (padded && end > from && bytes[end - 1] == ' ') {
        end--;
      }
      out.add(bytes, from, end);
      return true;
    };
  }

  private static boolean addUuid(byte[] bytes, int from, int to, Bytes out) {
    return to - from == 36
        && addHex(bytes, from, from + 8, out)
        && addHex(bytes, from + 9, from + 13, out)
        && addHex(bytes, from + 14, from + 18, out)
        && addHex(bytes, from + 19, from + 23, out)
        && addHex(bytes, from + 24, to, out);
  }

  private static boolean addHex(byte[] bytes, int from, int to, Bytes out) {
    for (int at = from; at < to; at += 2) {
      if (at + 1 == to
          || !HexFormat.isHexDigit(bytes[at])
          || !HexFormat.isHexDigit(bytes[at + 1])) {
        return false;
      }
      out.add(HexFormat.fromHexDigit(bytes[at]) << 4 | HexFormat.fromHexDigit(bytes[at + 1]));
    }
    return true;
  }
}
