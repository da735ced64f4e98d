package dev.joist.source.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.BadDataException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Decimals;
import dev.joist.kernel.value.Floats;
import dev.joist.kernel.value.NumberSurvey;
import dev.joist.source.database.spool.DatabaseColumn;
import dev.joist.source.database.spool.SpoolWriter;
import dev.joist.source.database.spool.SpooledColumn;
import dev.joist.words.Phrases;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;

/**
 * Copies the values of one SQLite column, numbers as their text, and finds a type that holds them
 * all.
 */
final class SqliteValues implements JdbcReader.Copier {
  private static final char REPLACEMENT = 0xFFFD;

  /** SQLite's storage classes. */
  private enum Kind {
    INTEGER,
    REAL,
    TEXT,
    BLOB
  }

  private final DatabaseColumn column;
  private final String database;
  private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
  private final NumberSurvey numbers = new NumberSurvey();
  private final Bytes real = new Bytes();
  private final Bytes value = new Bytes();
  private boolean hasInfinity;

  SqliteValues(DatabaseColumn column, String database) {
    this.column = column;
    this.database = database;
  }

  @Override
  public void copy(ResultSet row, int number, SpoolWriter out, int place) throws SQLException {
    Object given = row.getObject(number);
    if (given == null) {
      out.addNull();
      return;
    }
    value.clear();
    if (given instanceof byte[] bytes) {
      kinds.add(Kind.BLOB);
      value.add(bytes);
    } else if (given instanceof String text) {
      kinds.add(Kind.TEXT);
      value.add(text.getBytes(UTF_8));
      // The driver replaces what it cannot decode, which would make different values equal.
      if (text.indexOf(REPLACEMENT) >= 0 && !Arrays.equals(row.getBytes(number), value.toArray())) {
        throw refusal("text that is not UTF-8");
      }
    } else if (given instanceof Double fraction) {
      addReal(fraction);
    } else {
      kinds.add(Kind.INTEGER);
      Decimals.addText(((Number) given).longValue(), 0, value);
      numbers.add(value.array(), 0, value.size());
    }
    out.addBytes(value.array(), value.size());
  }

  private void addReal(double fraction) {
    kinds.add(Kind.REAL);
    real.clear();
    Floats.add(fraction, Double.SIZE, real);
    Floats.addText(real.array(), 0, real.size(), value);
    if (Double.isFinite(fraction)) {
      numbers.add(value.array(), 0, value.size());
    } else {
      hasInfinity = true;
    }
  }

  SpooledColumn found() {
    if (kinds.contains(Kind.BLOB) && kinds.size() > 1) {
      throw refusal("both blobs and other values");
    }
    if (kinds.isEmpty() || kinds.contains(Kind.BLOB)) {
      ColumnType type = kinds.isEmpty() ? column.type() : JdbcColumns.BYTES;
      return new SpooledColumn(type, type, null);
    }
    ColumnType text = ColumnType.Simple.TEXT;
    if (kinds.contains(Kind.TEXT) || (hasInfinity && kinds.size() > 1)) {
      return new SpooledColumn(text, text, null);
    }
    if (kinds.size() > 1) {
      // A float would round the large integers.
      return new SpooledColumn(numbers.type(), numbers.type(), null);
    }
    return new SpooledColumn(
        text,
        kinds.contains(Kind.REAL)
            ? new ColumnType.Floating(Double.SIZE)
            : new ColumnType.Int(Long.SIZE, true),
        null);
  }

  private BadDataException refusal(String what) {
    return new BadDataException(
        "The column %s of %s holds %s. Give a --query that casts it to a blob, or leave it out with --keep."
            .formatted(Phrases.quoted(column.name()), database, what));
  }
}
