package dev.joist.job;

import static dev.joist.job.Arguments.require;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.joist.words.Phrases;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One table of a join: where its files are and how to read them.
 *
 * <pre>{@code
 * Input.of("orders", "exports/orders").withDelimiter(";").withEncoding(Charset.forName("cp1252"))
 * }</pre>
 */
public final class Input extends Value<Input> {
  /** The delimiter that stands for any run of spaces and tabs. */
  public static final String WHITESPACE = "whitespace";

  private static final int MAX_COMMENT_CHARS = 32;
  private static final int MAX_SKIPPED_LINES = 100_000;
  private static final int MAX_HEADER_ROWS = 20;

  private final String name;
  private List<String> paths = List.of();
  private List<String> files = List.of();
  private List<String> exclude = List.of();
  private @Nullable String delimiter;
  private @Nullable Character quote = '"';
  private @Nullable Character escape;
  private boolean quoteGiven;
  private @Nullable Boolean header;
  private int headerRows = 1;
  private @Nullable ExportDialect dialect;
  private @Nullable String comment;
  private @Nullable Integer skipFooter;
  private int skipAfterHeader;
  private List<String> where = List.of();
  private Map<String, String> extract = Map.of();
  private Map<String, String> extractAll = Map.of();
  private List<String> columns = List.of();
  private @Nullable Long skip;
  private Charset encoding = UTF_8;
  private List<String> nullValues = List.of();
  private boolean dropMissing;
  private @Nullable String dateFormat;
  private boolean decimalComma;
  private @Nullable List<Column> keep;
  private boolean pad;
  private int minFields = 1;
  private int maxFields = Integer.MAX_VALUE;

  private @Nullable Format format;
  private List<String> sheets = List.of();
  private @Nullable String sheetColumn;
  private @Nullable String table;
  private @Nullable String query;
  private @Nullable String snapshot;
  private @Nullable String range;
  private @Nullable String records;
  private @Nullable String member;
  private @Nullable Boolean partitionColumns;
  private @Nullable String fileColumn;
  private boolean unionColumns;
  private long minRows;
  private Map<String, String> types = Map.of();
  private List<String> add = List.of();
  private List<String> filter = List.of();
  private @Nullable String unpivot;

  private Input(String name) {
    this.name = name;
  }

  /**
   * An input of files, directories, globs, pipes, {@code file:}, {@code hdfs:} or {@code s3:} URIs,
   * or {@code -} for standard input.
   *
   * @param name its name in the report, which is also the suffix of any of its columns whose name
   *     is already taken
   */
  public static Input of(String name, String... paths) {
    require(!name.isEmpty(), "An input needs a name.");
    return new Input(name).withPaths(List.of(paths));
  }

  /** Replaces the paths. */
  public Input withPaths(List<String> given) {
    return changed(copy -> copy.paths = given.stream().map(Arguments::path).toList());
  }

  /** Takes only files whose name fits one of these globs. Default: all. */
  public Input withFiles(List<String> globs) {
    return changed(copy -> copy.files = List.copyOf(globs));
  }

  /** Leaves out files whose name fits one of these globs. Default: none. */
  public Input withExclude(List<String> globs) {
    return changed(copy -> copy.exclude = List.copyOf(globs));
  }

  /**
   * The delimiter: any text, or {@code tab}, {@code space} or {@link #WHITESPACE}. Default:
   * detected from the header.
   */
  public Input withDelimiter(String given) {
    return changed(copy -> copy.delimiter = Arguments.delimiter(given));
  }

  /** The ASCII character that quotes a value, or null for none. Default: {@code "}. */
  public Input withQuote(@Nullable Character given) {
    return changed(
        copy -> {
          copy.quote = mark(given);
          copy.quoteGiven = true;
        });
  }

  /**
   * The ASCII character that escapes the next one inside quotes, or a delimiter where there is no
   * quote. Default: null, for none.
   */
  public Input withEscape(@Nullable Character given) {
    return changed(copy -> copy.escape = mark(given));
  }

  /** Whether each file has a header. Without one, columns are named 1, 2, ... Default: true. */
  public Input withHeader(boolean given) {
    return changed(copy -> copy.header = given);
  }

  /**
   * How many rows the header has, from 1 to 20. A column's name is their texts with a space
   * between. Default: 1.
   */
  public Input withHeaderRows(long rows) {
    require(1 <= rows && rows <= MAX_HEADER_ROWS, "A header has from 1 to 20 rows.");
    return changed(copy -> copy.headerRows = (int) rows);
  }

  /** Names the columns of files that have no header. */
  public Input withColumns(List<String> names) {
    return changed(copy -> copy.columns = List.copyOf(names));
  }

  /** Drops this many lines from the top of each file. Default: 0. */
  public Input withSkip(long lines) {
    require(lines >= 0, "The number of lines to skip cannot be negative.");
    return changed(copy -> copy.skip = lines);
  }

  /** The charset of files that have no byte-order mark. Default: UTF-8, the fastest to read. */
  public Input withEncoding(Charset given) {
    return changed(copy -> copy.encoding = given);
  }

  /** Texts that make a key missing. Default: none. */
  public Input withNullValues(List<String> texts) {
    return changed(copy -> copy.nullValues = List.copyOf(texts));
  }

  /** Whether to leave out rows whose key is missing. Default: false. */
  public Input withDropMissing(boolean given) {
    return changed(copy -> copy.dropMissing = given);
  }

  /** A {@link java.time.format.DateTimeFormatter} pattern, whose dates match as ISO dates. */
  public Input withDateFormat(String pattern) {
    return changed(copy -> copy.dateFormat = pattern);
  }

  /** Whether numbers in keys are written as {@code 1.250,5}. Default: false. */
  public Input withDecimalComma(boolean given) {
    return changed(copy -> copy.decimalComma = given);
  }

  /** Keeps only these columns and the keys, in the file's order. Default: all. */
  public Input withKeep(List<Column> given) {
    return changed(copy -> copy.keep = List.copyOf(given));
  }

  /** Whether short rows get empty values. Default: false, so they are bad rows. */
  public Input withPad(boolean given) {
    return changed(copy -> copy.pad = given);
  }

  /** Takes only rows with this many fields, for files that mix kinds of row. Default: all. */
  public Input withFieldCount(int min, int max) {
    require(1 <= min && min <= max, "A field count runs upwards from at least 1.");
    return changed(
        copy -> {
          copy.minFields = min;
          copy.maxFields = max;
        });
  }

  /**
   * The format of the files. Default: Parquet and workbooks are detected by their first bytes and
   * JSON by its file name; anything else is delimited text.
   */
  public Input withFormat(Format given) {
    return changed(copy -> copy.format = given);
  }

  /** Which sheet of a workbook to read. Default: the one visible sheet that holds cells. */
  public Input withSheet(String given) {
    return withSheets(List.of(given));
  }

  /**
   * Which sheets of a workbook to read, as the files of a folder are read. Each is a name, or else
   * a glob that takes the visible sheets with cells.
   */
  public Input withSheets(List<String> given) {
    return changed(copy -> copy.sheets = List.copyOf(given));
  }

  /** Adds a last column with the name of each row's sheet, if the input has a workbook. */
  public Input withSheetColumn(String column) {
    require(!column.isEmpty(), "The sheet column needs a name.");
    return changed(copy -> copy.sheetColumn = column);
  }

  /** Which table of a database, or declared table of a workbook, to read. Default: the only one. */
  public Input withTable(String given) {
    return changed(copy -> copy.table = given);
  }

  /** Reads the rows of a database that this SQL gives, in place of a table. It cannot write. */
  public Input withQuery(String sql) {
    require(!sql.isBlank(), "A query cannot be empty.");
    return changed(copy -> copy.query = sql);
  }

  /**
   * Which version of a Delta table, or snapshot id of an Iceberg table, to read. An instant such as
   * {@code 2026-03-01T09:00:00Z} picks the one that was current then. Default: the current one.
   */
  public Input withSnapshot(String numberOrInstant) {
    return changed(copy -> copy.snapshot = numberOrInstant);
  }

  /** Which cells of a sheet to read, such as {@code A3:F20}. It wins over declared tables. */
  public Input withRange(String cells) {
    return changed(copy -> copy.range = cells);
  }

  /**
   * The array in a JSON document that holds the rows, such as {@code data.items}, or {@code .} if
   * the outermost objects are the rows. Default: the only array of objects, in a document that has
   * no key column of its own.
   */
  public Input withRecords(String path) {
    require(!path.isEmpty(), "The path of the records cannot be empty. An example is data.items.");
    return changed(copy -> copy.records = path);
  }

  /** Which files of a ZIP archive to read, as a glob. Default: its only one. */
  public Input withMember(String glob) {
    return changed(copy -> copy.member = glob);
  }

  /**
   * Whether the {@code name=value} folders below a path become columns, after the file's own.
   * Default: true for Parquet, or if a key or a kept column names one.
   */
  public Input withPartitionColumns(boolean given) {
    return changed(copy -> copy.partitionColumns = given);
  }

  /** Adds a last column with the name of each row's file. */
  public Input withFileColumn(String column) {
    require(!column.isEmpty(), "The file column needs a name.");
    return changed(copy -> copy.fileColumn = column);
  }

  /** Whether files may lack columns other than keys, which are then null. Default: false. */
  public Input withUnionColumns(boolean given) {
    return changed(copy -> copy.unionColumns = given);
  }

  /** The database that wrote the text. Default: none. */
  public Input withDialect(ExportDialect given) {
    return changed(copy -> copy.dialect = given);
  }

  /** Skips lines that start with this text, outside quotes. Default: none. */
  public Input withComment(String start) {
    require(
        !start.isEmpty()
            && start.length() <= MAX_COMMENT_CHARS
            && start.indexOf('\n') < 0
            && start.indexOf('\r') < 0,
        "A comment starts with 1 to 32 characters, and none is a line break.");
    return changed(copy -> copy.comment = start);
  }

  /** Skips the last lines of each file that are not blank. Default: 0. */
  public Input withSkipFooter(long lines) {
    return changed(copy -> copy.skipFooter = skippedLines(lines));
  }

  /** Skips this many lines under each file's header, if it has one. Default: 0. */
  public Input withSkipAfterHeader(long lines) {
    return changed(copy -> copy.skipAfterHeader = skippedLines(lines));
  }

  private static int skippedLines(long lines) {
    require(
        0 <= lines && lines <= MAX_SKIPPED_LINES,
        "The number of lines to skip is from 0 to 100,000.");
    return (int) lines;
  }

  /**
   * Takes only the rows that satisfy all these conditions, each {@code a=x} or {@code a!=x}. Values
   * are compared as text. Default: all rows.
   */
  public Input withWhere(List<String> conditions) {
    conditions.forEach(
        each ->
            require(
                each.matches("(?s)(?!!?=)[^=]*[^=<>]=(?!=).*"),
                "A condition is NAME=TEXT or NAME!=TEXT, unlike " + Phrases.quoted(each) + "."));
    return changed(copy -> copy.where = List.copyOf(conditions));
  }

  /**
   * If this column is a key, matches on the text that an RE2 pattern finds in it, or on the
   * pattern's first group if it has one. A row is bad if the pattern finds several different texts
   * in its value.
   */
  public Input withExtract(String column, String pattern) {
    return changed(copy -> copy.extract = Arguments.plus(extract, column, pattern));
  }

  /**
   * If this column is a key, a row has each different text that an RE2 pattern finds in it as a
   * key, and matches the rows of all of them.
   */
  public Input withExtractAll(String column, String pattern) {
    return changed(copy -> copy.extractAll = Arguments.plus(extractAll, column, pattern));
  }

  /**
   * Gives a column a type: {@code text}, {@code integer}, {@code decimal(p,s)}, {@code float},
   * {@code boolean}, {@code date}, {@code time}, {@code timestamp}, {@code instant}, {@code
   * epoch-s} or {@code epoch-ms}. A value that does not fit exactly makes its row bad.
   */
  public Input withType(String column, String type) {
    return changed(copy -> copy.types = Arguments.plus(types, column, type));
  }

  /**
   * Computes columns, each as {@code net = credit - debit}. A new name comes last, and an existing
   * one is replaced. Default: none.
   */
  public Input withAdd(List<String> columns) {
    return changed(copy -> copy.add = List.copyOf(columns));
  }

  /**
   * Takes only the rows for which all these expressions are true, such as {@code day >=
   * '2026-03-01'}. Default: all rows.
   */
  public Input withFilter(List<String> conditions) {
    return changed(copy -> copy.filter = List.copyOf(conditions));
  }

  /**
   * Turns a range or a list of columns into rows. With {@code USD..ZAR=currency,rate}, each gives
   * its name as {@code currency} and its value as {@code rate}.
   */
  public Input withUnpivot(String columns) {
    return changed(copy -> copy.unpivot = columns);
  }

  /** Fails the job if fewer of its rows enter the join. Default: 0. */
  public Input withMinRows(long rows) {
    require(rows >= 0, "A number of rows cannot be negative.");
    return changed(copy -> copy.minRows = rows);
  }

  private static @Nullable Character mark(@Nullable Character given) {
    require(
        given == null || (given > ' ' && given < 0x7f),
        "A quote or escape must be a visible ASCII character.");
    return given;
  }

  public String name() {
    return name;
  }

  public List<String> paths() {
    return paths;
  }

  public List<String> files() {
    return files;
  }

  public List<String> exclude() {
    return exclude;
  }

  public @Nullable String delimiter() {
    return delimiter != null || !isBareDump()
        ? delimiter
        : dialect == ExportDialect.HIVE ? "\1" : "\t";
  }

  private boolean isBareDump() {
    return dialect != null && dialect != ExportDialect.POSTGRES_CSV;
  }

  public @Nullable Character quote() {
    return quoteGiven || !isBareDump() ? quote : null;
  }

  /** Returns whether {@link #withQuote} was called, so that the quote is no mere default. */
  public boolean isQuoteGiven() {
    return quoteGiven;
  }

  public @Nullable Character escape() {
    return escape;
  }

  public boolean header() {
    return requireNonNullElse(header, !isBareDump()) && columns.isEmpty();
  }

  /** Returns how many rows the header has, if there is one. */
  public int headerRows() {
    return headerRows;
  }

  public List<String> columns() {
    return columns;
  }

  public long skip() {
    return requireNonNullElse(skip, 0L);
  }

  /** Returns whether {@link #withSkip} was called. Even a skip of 0 states where the header is. */
  public boolean isSkipGiven() {
    return skip != null;
  }

  public Charset encoding() {
    return encoding;
  }

  public List<String> nullValues() {
    return nullValues;
  }

  public boolean dropMissing() {
    return dropMissing;
  }

  public @Nullable String dateFormat() {
    return dateFormat;
  }

  public boolean decimalComma() {
    return decimalComma;
  }

  public @Nullable List<Column> keep() {
    return keep;
  }

  public boolean pad() {
    return pad;
  }

  public int minFields() {
    return minFields;
  }

  public int maxFields() {
    return maxFields;
  }

  public @Nullable Format format() {
    return format;
  }

  public List<String> sheets() {
    return sheets;
  }

  public @Nullable String sheetColumn() {
    return sheetColumn;
  }

  public @Nullable String query() {
    return query;
  }

  public @Nullable String snapshot() {
    return snapshot;
  }

  public @Nullable String table() {
    return table;
  }

  public @Nullable String range() {
    return range;
  }

  public @Nullable String records() {
    return records;
  }

  public @Nullable String member() {
    return member;
  }

  public @Nullable Boolean partitionColumns() {
    return partitionColumns;
  }

  public @Nullable String fileColumn() {
    return fileColumn;
  }

  public boolean unionColumns() {
    return unionColumns;
  }

  public long minRows() {
    return minRows;
  }

  public @Nullable ExportDialect dialect() {
    return dialect;
  }

  public @Nullable String comment() {
    return comment;
  }

  public int skipFooter() {
    return requireNonNullElse(skipFooter, 0);
  }

  /**
   * Returns whether {@link #withSkipFooter} was called. Even 0 states that the last row is data.
   */
  public boolean isSkipFooterGiven() {
    return skipFooter != null;
  }

  public int skipAfterHeader() {
    return skipAfterHeader;
  }

  public List<String> where() {
    return where;
  }

  public Map<String, String> extractAll() {
    return extractAll;
  }

  public Map<String, String> extract() {
    return extract;
  }

  public Map<String, String> types() {
    return types;
  }

  public List<String> add() {
    return add;
  }

  public List<String> filter() {
    return filter;
  }

  public @Nullable String unpivot() {
    return unpivot;
  }
}
