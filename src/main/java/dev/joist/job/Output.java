package dev.joist.job;

import static dev.joist.job.Arguments.require;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the result goes and how it is written. Nothing appears until the job has succeeded. */
public final class Output extends Value<Output> {
  private String path = "-";
  private boolean overwrite;
  private @Nullable OtherPartitions otherPartitions;
  private boolean keepOrder;
  private List<Column> select = List.of();
  private List<String> add = List.of();
  private List<String> filter = List.of();
  private @Nullable String fill;
  private String nullText = "";
  private @Nullable Format format;
  private List<String> partitionBy = List.of();
  private @Nullable String delimiter;
  private @Nullable Boolean header;
  private boolean excel;
  private boolean quoteEmpty;

  private Output() {}

  /**
   * An output at this path. A name with an extension is one file, in the format that it names, and
   * compressed if it ends in {@code .gz}, {@code .bz2}, {@code .xz} or {@code .zst}. A name with
   * none, or ending in {@code /}, is a directory of parts. {@code -} is standard output.
   */
  public static Output to(String path) {
    return new Output().withPath(path);
  }

  /** Replaces the path: see {@link #to}. */
  public Output withPath(String given) {
    return changed(copy -> copy.path = Arguments.path(given));
  }

  /** Whether to replace an existing output, once the new one is whole. Default: false. */
  public Output withOverwrite(boolean given) {
    return changed(copy -> copy.overwrite = given);
  }

  /**
   * What {@link #withOverwrite} does with old partitions that the result lacks. Default: the job
   * fails and names them.
   */
  public Output withOtherPartitions(OtherPartitions given) {
    return changed(copy -> copy.otherPartitions = given);
  }

  /**
   * Whether to keep the first input's row order, as a broadcast of each right side would, at any
   * size and on any runner. It makes a shuffled join slower. Default: false.
   */
  public Output withKeepOrder(boolean given) {
    return changed(copy -> copy.keepOrder = given);
  }

  /** The columns to write, in this order. Default: all. */
  public Output withSelect(List<Column> columns) {
    return changed(copy -> copy.select = List.copyOf(columns));
  }

  /**
   * Computes columns before any are selected, each as {@code eur = round(amount / rate, 2)}. A new
   * name comes last, and an existing one is replaced.
   */
  public Output withAdd(List<String> columns) {
    return changed(copy -> copy.add = List.copyOf(columns));
  }

  /**
   * Writes only the rows for which all these expressions are true. The counts of matches do not
   * change. Default: all rows.
   */
  public Output withFilter(List<String> conditions) {
    return changed(copy -> copy.filter = List.copyOf(conditions));
  }

  /** The format, where the name does not give it. Default: delimited text. */
  public Output withFormat(Format given) {
    return changed(copy -> copy.format = given);
  }

  /**
   * Writes a {@code name=value} folder for each value of these columns. The columns are left out of
   * the part files.
   */
  public Output withPartitionBy(List<String> columns) {
    return changed(copy -> copy.partitionBy = List.copyOf(columns));
  }

  /** What a null is in delimited text. Default: empty. */
  public Output withNullText(String text) {
    return changed(copy -> copy.nullText = text);
  }

  /**
   * What stands for the absent side of an outer join, in a column that can hold text. Default:
   * null.
   */
  public Output withFill(String text) {
    return changed(copy -> copy.fill = text);
  }

  /**
   * The delimiter: any text, or {@code tab} or {@code space}. Default: tab for {@code .tsv}, else
   * comma.
   */
  public Output withDelimiter(String given) {
    require(
        !given.equals(Input.WHITESPACE) && given.indexOf('"') < 0,
        "The output delimiter cannot be whitespace or hold a quote. Use space, tab or other text.");
    return changed(copy -> copy.delimiter = Arguments.delimiter(given));
  }

  /** Whether to write a header. Default: if any input has names. */
  public Output withHeader(boolean given) {
    return changed(copy -> copy.header = given);
  }

  /** Whether to write a byte-order mark and CRLF, and keep formulas as text. Default: false. */
  public Output withExcel(boolean given) {
    return changed(copy -> copy.excel = given);
  }

  /**
   * Whether text output quotes an empty string, to tell it from null. Default: if an input is
   * {@link ExportDialect#POSTGRES_CSV}.
   */
  public Output withQuoteEmpty(boolean given) {
    return changed(copy -> copy.quoteEmpty = given);
  }

  public String path() {
    return path;
  }

  public boolean overwrite() {
    return overwrite;
  }

  public @Nullable OtherPartitions otherPartitions() {
    return otherPartitions;
  }

  public boolean keepOrder() {
    return keepOrder;
  }

  public List<String> add() {
    return add;
  }

  public List<String> filter() {
    return filter;
  }

  public List<Column> select() {
    return select;
  }

  /** Returns the text that delimited output writes for the absent side of an outer join. */
  public String fill() {
    return requireNonNullElse(fill, nullText);
  }

  /** Returns the text of {@link #withFill}, or null if none was given. */
  public @Nullable String givenFill() {
    return fill;
  }

  public String nullText() {
    return nullText;
  }

  public @Nullable Format format() {
    return format;
  }

  public List<String> partitionBy() {
    return partitionBy;
  }

  public @Nullable String delimiter() {
    return delimiter;
  }

  public @Nullable Boolean header() {
    return header;
  }

  public boolean excel() {
    return excel;
  }

  public boolean quoteEmpty() {
    return quoteEmpty;
  }
}
