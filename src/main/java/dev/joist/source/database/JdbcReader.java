package dev.joist.source.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import dev.joist.source.database.spool.Spool;
import dev.joist.source.database.spool.SpoolWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Streams rows from a {@link ResultSet} into a spool.
 *
 * @param copiers one for each wanted column
 * @param fetchSize the rows that the driver may hold at a time
 */
record JdbcReader(
    Connection connection, Fetch fetch, List<? extends Copier> copiers, int fetchSize) {

  /** Copies one value of the current row. */
  interface Copier {
    /** Adds the result's column of this number, from 1, as the spool's column at this place. */
    void copy(ResultSet row, int number, SpoolWriter out, int place) throws SQLException;
  }

  /** Gives the text of a value, as {@link SpoolWriter#addText} takes it, or null. */
  interface Speller {
    @Nullable String spell(ResultSet row, int number) throws SQLException;
  }

  /**
   * Selects the wanted columns of a table. A query is run as it was written, since some databases
   * drop the order of a subquery.
   */
  Spool read() throws SQLException, IOException {
    return fetch.relation() instanceof Relation.Query query
        ? read(query.selectAll(), fetch.wanted().stream().mapToInt(column -> column + 1).toArray())
        : read(fetch.select(connection));
  }

  /** Runs a statement that gives just the wanted columns. */
  Spool read(String select) throws SQLException, IOException {
    return read(select, IntStream.rangeClosed(1, copiers.size()).toArray());
  }

  private Spool read(String select, int[] numbers) throws SQLException, IOException {
    try (SpoolWriter out = fetch.newWriter();
        PreparedStatement statement = connection.prepareStatement(select)) {
      statement.setFetchSize(fetchSize);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          for (int place = 0; place < numbers.length; place++) {
            copiers.get(place).copy(rows, numbers[place], out, place);
          }
          out.endRow();
        }
      }
      return out.finish();
    }
  }

  /** Returns a copier that uses the getter which JDBC prescribes for a type. */
  static Copier standard(ColumnType type) {
    if (!(type instanceof ColumnType.Binary)) {
      return spelling(speller(type));
    }
    return (row, number, out, place) -> {
      byte[] bytes = row.getBytes(number);
      if (bytes == null) {
        out.addNull();
      } else {
        out.addBytes(bytes, bytes.length);
      }
    };
  }

  static Copier spelling(Speller speller) {
    Bytes bytes = new Bytes();
    return (row, number, out, place) -> {
      String text = speller.spell(row, number);
      if (text == null) {
        out.addNull();
      } else {
        bytes.clear();
        bytes.add(text.getBytes(UTF_8));
        out.addText(place, bytes.array(), 0, bytes.size());
      }
    };
  }

  /**
   * Times are taken as {@code java.time} values, since those of {@code java.sql} pass through the
   * JVM's zone.
   */
  private static Speller speller(ColumnType type) {
    if (type == ColumnType.Simple.BOOLEAN) {
      return (row, number) -> unlessNull(row, row.getBoolean(number) ? "t" : "f");
    }
    if (type instanceof ColumnType.Floating floating) {
      return (row, number) ->
          unlessNull(
              row,
              floating.bits() == Float.SIZE
                  ? Float.toString(row.getFloat(number))
                  : Double.toString(row.getDouble(number)));
    }
    if (type instanceof ColumnType.Decimal || type instanceof ColumnType.NumberText) {
      return (row, number) ->
          Optional.ofNullable(row.getBigDecimal(number))
              .map(BigDecimal::toPlainString)
              .orElse(null);
    }
    if (type == ColumnType.Simple.DATE) {
      return as(LocalDate.class, LocalDate::toString);
    }
    if (type instanceof ColumnType.Time) {
      return as(LocalTime.class, DateTimeFormatter.ISO_LOCAL_TIME::format);
    }
    if (type instanceof ColumnType.Timestamp) {
      return type.isInstant()
          ? as(
              OffsetDateTime.class,
              time ->
                  DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                          time.withOffsetSameInstant(ZoneOffset.UTC))
                      + "+00")
          : as(LocalDateTime.class, DateTimeFormatter.ISO_LOCAL_DATE_TIME::format);
    }
    return ResultSet::getString;
  }

  private static <T> Speller as(Class<T> kind, Function<T, String> text) {
    return (row, number) -> Optional.ofNullable(row.getObject(number, kind)).map(text).orElse(null);
  }

  /** Returns the text of the value that was just read, unless that was null. */
  private static @Nullable String unlessNull(ResultSet row, String text) throws SQLException {
    return row.wasNull() ? null : text;
  }
}
