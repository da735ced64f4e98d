package dev.joist.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.commit.Destination;
import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.JoistException;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.similar.ScoreEncoder;
import dev.joist.kernel.type.ColumnType;
import dev.joist.source.Sources;
import dev.joist.source.TextTable;
import dev.joist.storage.Location;
import dev.joist.storage.codec.Codec;
import dev.joist.storage.codec.DamagedArchiveException;
import dev.joist.table.ColumnNames;
import dev.joist.table.TableSchema;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** The files in which people decide on the doubtful pairs of a join by likeness. */
public final class ReviewFiles {
  public static final String DECISION = "decision";
  public static final String KEY = "key_";
  public static final String LEFT = "left_";
  public static final String BEST = "best_";
  public static final String NEXT = "next_";

  /** What a person may write as a decision. */
  public static final List<String> CHOICES = List.of("yes", "next", "no", "none");

  private static final int HEAD_BYTES = 1 << 16;

  /** A person may put a title and notes above the header. */
  private static final int MAX_HEADER_LINE = 20;

  private final Sources sources;

  public ReviewFiles(Sources sources) {
    this.sources = sources;
  }

  /** Returns the columns of a file about the left's key and the compared columns of these names. */
  public static TableSchema schema(List<String> keys, List<String> lefts, List<String> rights) {
    List<String> names = new ArrayList<>();
    keys.forEach(name -> names.add(KEY + name));
    lefts.forEach(name -> names.add(LEFT + name));
    rights.forEach(name -> names.add(BEST + name));
    names.add("score");
    rights.forEach(name -> names.add(NEXT + name));
    names.addAll(List.of(NEXT + "score", "reason", DECISION));
    if (rights.contains("score")) {
      throw new InvalidJobException(
          "A file for review has a column next_score of its own, so --like cannot compare a right column named score. Rename it with --right-keep.");
    }
    return new TableSchema(
        names,
        names.stream()
            .<ColumnType>map(
                name ->
                    name.equals("score") || name.equals(NEXT + "score")
                        ? ScoreEncoder.TYPE
                        : ColumnType.Simple.TEXT)
            .toList(),
        true,
        Map.of(),
        Map.of(names.size() - 1, CHOICES));
  }

  /** The rows of a file that have a decision, each by the names of its columns. */
  public record Decided(String path, List<Map<String, String>> rows) {}

  /** Returns the rows of a file that have a decision. */
  public Decided read(String path) throws IOException {
    try {
      return new Decided(path, decided(tables(path)));
    } catch (BadDataException | InvalidJobException unreadable) {
      // Its advice would be about the options of an input.
      throw new InvalidJobException(
          "--decisions "
              + path
              + " cannot be read: "
              + String.valueOf(unreadable.getMessage())
                  .replaceAll("(?s)(?<=\\.) [^.]*--[a-z].*", "")
              + " Give a file that --review wrote, saved as a workbook or as CSV in UTF-8.");
    }
  }

  /**
   * Returns the tables of a file that have a column of decisions. A person may add other sheets.
   */
  private List<TextTable> tables(String path) throws IOException {
    List<TextTable> tables = new ArrayList<>();
    InvalidJobException refusal = null;
    for (Input table : sources.tablesOf("decisions", path)) {
      try {
        TextTable text = sources.openText(table, DECISION);
        ColumnNames.find(text.names(), DECISION, path);
        tables.add(text);
      } catch (InvalidJobException lacksColumn) {
        refusal = refusal == null ? lacksColumn : refusal;
      }
    }
    if (tables.isEmpty()) {
      throw requireNonNull(refusal);
    }
    return tables;
  }

  private static List<Map<String, String>> decided(List<TextTable> tables) throws IOException {
    List<Map<String, String>> rows = new ArrayList<>();
    for (TextTable table : tables) {
      int decision = ColumnNames.find(table.names(), DECISION, "It");
      table.forEach(
          values -> {
            if (!Spaces.strip(values.get(decision)).isEmpty()) {
              Map<String, String> row = new HashMap<>();
              IntStream.range(0, values.size())
                  .forEach(
                      column -> row.putIfAbsent(table.names().get(column), values.get(column)));
              row.put(DECISION, values.get(decision));
              rows.add(row);
            }
          });
    }
    return rows;
  }

  /** Refuses to replace a file that holds decisions, whatever the job allows. */
  void spareDecisions(Destination file, boolean isReview) throws IOException {
    if (!isReview && !mayBeOne(file.location())) {
      return;
    }
    boolean holdsSome;
    try {
      holdsSome =
          !decided(tables(file.name()).stream().filter(ReviewFiles::isReview).toList()).isEmpty();
    } catch (InvalidJobException hasNoSuchColumn) {
      return;
    } catch (BadDataException unreadable) {
      if (namesItsColumns(head(file.location())) || (isReview && mayBeOne(file.location()))) {
        throw new InvalidJobException(
            file.name()
                + " may hold decisions, but cannot be read, so it is not replaced. Write to another name.");
      }
      return;
    }
    if (holdsSome) {
      throw new InvalidJobException(
          "%1$s holds decisions, so it is never replaced. Give it as --decisions %1$s, and write to another name."
              .formatted(file.name()));
    }
  }

  /** Returns whether a file may be one for review, by its first bytes. Any workbook may. */
  public static boolean mayBeOne(Location file) throws IOException {
    String head = head(file);
    return head.startsWith("PK") || namesItsColumns(head);
  }

  private static boolean namesItsColumns(String head) {
    return head.toLowerCase(Locale.ROOT)
        .lines()
        .limit(MAX_HEADER_LINE)
        .anyMatch(line -> line.contains(DECISION) && line.contains(LEFT));
  }

  /** Returns whether a column's name has a prefix, in any case. */
  public static boolean begins(String name, String prefix) {
    return name.strip().regionMatches(true, 0, prefix, 0, prefix.length());
  }

  /** Returns whether a file is one for review, to which nobody has added a column or a sheet. */
  boolean isUntouched(Destination file) throws IOException {
    try {
      TextTable table = tables(file.name()).get(0);
      return sources.tablesOf("review", file.name()).size() == 1
          && isReview(table)
          && table.names().stream()
              .allMatch(name -> name.matches("(?s)(key|left|best|next)_.*|score|reason|decision"));
    } catch (JoistException noTable) {
      return head(file.location()).isEmpty();
    }
  }

  private static boolean isReview(TextTable table) {
    return table.names().stream().anyMatch(name -> begins(name, LEFT));
  }

  /** Without its zero bytes, UTF-16 shows its Latin letters too. */
  private static String head(Location file) throws IOException {
    try (InputStream stored = file.open(0);
        InputStream in = Codec.ofName(file.path()).decompress(stored)) {
      return new String(in.readNBytes(HEAD_BYTES), UTF_8).replace("\0", "");
    } catch (DamagedArchiveException noTable) {
      return "?";
    }
  }
}
