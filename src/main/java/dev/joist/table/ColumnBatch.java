package dev.joist.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.VerbatimText;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Texts;
import dev.joist.table.audit.RowLocation;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a few rows, as a reader hands them on. The reader of one split fills the same
 * batch again and again.
 */
public final class ColumnBatch {
  private final String fileName;
  private final List<ColumnType> types;
  private final Places places;
  private final int delimiter;
  private final SortedMap<Integer, ColumnVector> columns = new TreeMap<>();
  private int rows;
  private @Nullable VerbatimText text;

  /** Takes a batch, which is valid only during the call. */
  public interface Sink {
    /** Returns the rows that were neither filtered out nor bad. */
    long accept(ColumnBatch batch) throws IOException;
  }

  /** Says where the rows of a batch are in their file. */
  public interface Places {
    RowLocation of(int row);

    /** Returns just the line of {@link #of}, which a format should make cheap. */
    default long line(int row) {
      return of(row).line();
    }

    /** Returns whether it is known that no two rows of the file begin on one line. */
    default boolean haveOwnLines() {
      return false;
    }

    /** Returns whether it is known that each row has the line after that of the one before. */
    default boolean areOnLinesInTurn() {
      return false;
    }

    /** Returns the row as it stands in the file, as far as that is text. */
    String source(int row);
  }

  /** A batch for a file whose columns have these types, and which offers no text. */
  public ColumnBatch(
      ColumnRequest request, String fileName, List<ColumnType> types, Places places) {
    this(request, fileName, types, places, RowBatch.MAX_ROWS, VerbatimText.NO_DELIMITER);
  }

  /**
   * A batch for a file whose columns have these types.
   *
   * @param capacity the most rows that it will have
   * @param delimiter that of the {@link VerbatimText} which it may have
   */
  public ColumnBatch(
      ColumnRequest request,
      String fileName,
      List<ColumnType> types,
      Places places,
      int capacity,
      int delimiter) {
    this.fileName = fileName;
    this.types = types;
    this.places = places;
    this.delimiter = delimiter;
    request
        .columns()
        .headMap(types.size())
        .forEach((column, origin) -> columns.put(column, new ColumnVector(origin, capacity)));
  }

  /** Returns the vector of each column that the reader must fill, by its number. */
  public SortedMap<Integer, ColumnVector> columns() {
    return columns;
  }

  /** Says that the vectors have so many rows. */
  public ColumnBatch filled(int count) {
    return filled(count, null);
  }

  /**
   * Sets the number of rows. If {@code verbatim} is given, the rows are in that text, and only the
   * vectors that {@link ColumnRequest#valuesBesideText} names are filled.
   */
  public ColumnBatch filled(int count, @Nullable VerbatimText verbatim) {
    rows = count;
    text = verbatim;
    return this;
  }

  public int rows() {
    return rows;
  }

  public @Nullable VerbatimText text() {
    return text;
  }

  public int delimiter() {
    return delimiter;
  }

  public String fileName() {
    return fileName;
  }

  public List<ColumnType> types() {
    return types;
  }

  public Places places() {
    return places;
  }

  /** Returns the values of a row that has no text of its own, each after its column's name. */
  public String describe(int row, IntFunction<String> names) {
    Bytes described = new Bytes();
    columns.forEach(
        (column, values) -> {
          described.add(
              ((described.size() == 0 ? "" : "; ") + names.apply(column) + ": ").getBytes(UTF_8));
          if (!values.isNull(row)) {
            Texts.of(types.get(column))
                .apply(values.bytes(), values.start(row), values.end(row), described);
          }
        });
    return new String(described.toArray(), UTF_8);
  }
}
