package dev.joist.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/**
 * A cell that holds something.
 *
 * @param kind what
 * @param text its value as text
 */
record SheetCell(Kind kind, String text) {
  static final SheetCell UNCALCULATED = new SheetCell(Kind.UNCALCULATED, "=?");

  enum Kind {
    TEXT,
    NUMBER,
    BOOLEAN,
    DATE,
    TIMESTAMP,
    TIME,
    /** A formula that has no stored value. */
    UNCALCULATED
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  /** Adds the bytes of its value in a column whose cells are all of its kind. */
  void addTyped(Bytes out) {
    switch (kind) {
      case BOOLEAN -> out.add(Boolean.parseBoolean(text) ? 1 : 0);
      case DATE -> out.addInt((int) LocalDate.parse(text).toEpochDay());
      case TIMESTAMP ->
          out.addLong(LocalDateTime.parse(text).toInstant(ZoneOffset.UTC).toEpochMilli());
      case TEXT, NUMBER, TIME, UNCALCULATED -> out.add(text.getBytes(UTF_8));
    }
  }
}
