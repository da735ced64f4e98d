package dev.joist.property;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joist.job.ExportDialect;
import dev.joist.job.Input;
import dev.joist.storage.codec.Archives;
import dev.joist.storage.codec.Codec;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One of the many ways to save a table.
 *
 * @param escape the quote itself, where quotes are doubled
 * @param gap what stands between values: the delimiter, or more
 * @param marked whether the file begins with a byte-order mark
 * @param comment what comments start with, or empty
 * @param export the database that writes so, or null
 */
record Saving(
    String delimiter,
    String gap,
    char quote,
    char escape,
    boolean quotesAll,
    String lineEnd,
    boolean endsLastLine,
    boolean header,
    Charset charset,
    boolean marked,
    Codec codec,
    String comment,
    int footer,
    ExportDialect export) {
  private static final List<String> FOUND_UNAIDED = List.of(",", ";", "\t", "|");
  private static final List<String> OTHERS =
      List.of(":", " ", "||", "::", "|~|", "§", "\u0001", Input.WHITESPACE);

  /** Lines that are no data, with quotes that would swallow the rows after them. */
  private static final List<String> REMARKS =
      List.of("", " \"open", ",'a", "\"", "\"x\",\"", "\t\\");

  static Saving draw(Draw draw) {
    String comment = draw.of(List.of("", "", "#", "//", "%%a"));
    int footer = draw.oneIn(2) ? 0 : 1 + draw.below(3);
    if (draw.oneIn(3)) {
      return new Saving(
          "\t",
          "\t",
          '"',
          '\\',
          false,
          draw.oneIn(4) ? "\r\n" : "\n",
          true,
          false,
          UTF_8,
          false,
          draw.oneIn(4) ? Codec.GZIP : Codec.NONE,
          comment,
          footer,
          draw.oneIn(2) ? ExportDialect.MYSQL : ExportDialect.POSTGRES);
    }
    String delimiter = draw.of(draw.oneIn(2) ? FOUND_UNAIDED : OTHERS);
    boolean header = !draw.oneIn(4);
    String gap = delimiter.equals(Input.WHITESPACE) ? " \t " : delimiter;
    char quote = draw.oneIn(3) ? '\'' : '"';
    String charset =
        draw.oneIn(2)
            ? "UTF-8"
            : draw.of(List.of("UTF-16LE", "UTF-16BE", "UTF-32LE", "GB18030", "windows-1252"));
    return new Saving(
        delimiter,
        header && FOUND_UNAIDED.contains(delimiter) && draw.oneIn(3) ? gap + " " : gap,
        quote,
        draw.oneIn(3) ? '\\' : quote,
        draw.oneIn(4),
        draw.of(List.of("\n", "\r\n", "\r")),
        draw.oneIn(2),
        header,
        Charset.forName(charset),
        charset.startsWith("UTF") && draw.oneIn(2),
        draw.oneIn(2)
            ? Codec.NONE
            : draw.of(List.of(Codec.NONE, Codec.GZIP, Codec.BZIP2, Codec.ZSTD)),
        comment,
        footer,
        null);
  }

  /** A value without the characters that the charset lacks. */
  String storable(String value) {
    return charset.name().equals("windows-1252") ? value.replaceAll("[^\\x00-\\xFF]", "") : value;
  }

  /** Writes the table, and gives an input with no more options than a user would need. */
  Input save(Table table, String name, Path folder, Draw draw) throws IOException {
    List<List<String>> rows = new ArrayList<>(header ? List.of(table.names()) : List.of());
    rows.addAll(table.rows());
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      while (!comment.isEmpty() && draw.oneIn(3)) {
        lines.add(comment + draw.of(REMARKS));
      }
      lines.add(
          row.stream().map(export == null ? this::written : this::escaped).collect(joining(gap)));
    }
    for (int line = 0; line < footer; line++) {
      lines.add("Total" + draw.of(REMARKS) + (draw.oneIn(3) ? lineEnd : ""));
    }
    String text =
        lines.stream()
            .collect(joining(lineEnd, marked ? "\uFEFF" : "", endsLastLine ? lineEnd : ""));
    Path file = Files.write(folder.resolve(name), Archives.compress(codec, text.getBytes(charset)));
    Input plain = Input.of(name, file.toString()).withSkipFooter(footer);
    plain = comment.isEmpty() ? plain : plain.withComment(comment);
    if (export != null) {
      return plain.withDialect(export).withColumns(table.names());
    }
    Input input =
        plain
            .withQuote(quote)
            .withEscape(escape)
            .withEncoding(marked ? UTF_8 : charset)
            .withColumns(header ? List.of() : table.names());
    return header && FOUND_UNAIDED.contains(delimiter) ? input : input.withDelimiter(delimiter);
  }

  private String written(String value) {
    boolean bare =
        !quotesAll
            && value.chars().noneMatch(next -> (gap + "\r\n").indexOf(next) >= 0)
            && value.indexOf(quote) != 0
            && (comment.isEmpty() || !value.startsWith(comment))
            && !(value.isEmpty() && delimiter.equals(Input.WHITESPACE));
    if (bare) {
      return value;
    }
    StringBuilder quoted = new StringBuilder().append(quote);
    for (char next : value.toCharArray()) {
      quoted.append(next == quote || next == escape ? String.valueOf(escape) : "").append(next);
    }
    return quoted.append(quote).toString();
  }

  /** MySQL puts a backslash before a tab or line feed, and PostgreSQL spells them. */
  private String escaped(String value) {
    String text = value.replace("\\", "\\\\").replace("#", "\\#");
    return export == ExportDialect.MYSQL
        ? text.replace("\t", "\\\t").replace("\n", "\\\n").replaceAll("\r\\z", "\\\\r")
        : text.replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r");
  }
}
