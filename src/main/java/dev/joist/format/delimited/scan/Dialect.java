package dev.joist.format.delimited.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.joist.job.ExportDialect;
import dev.joist.job.Input;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How a file separates and quotes its values, and which of its lines are none.
 *
 * @param delimiter the text between values, or {@link Input#WHITESPACE}
 * @param spaceAfter whether one space after the delimiter belongs to it
 * @param quote an ASCII character, or {@link #NONE}
 * @param escape an ASCII character that escapes the next, or {@link #NONE}
 * @param export the database whose nulls and escapes it has, if any
 * @param comment what a comment starts with; empty if it has none
 * @param footerLines how many of its last lines that are not blank are no data
 * @param rowEnd what ends a record
 */
public record Dialect(
    String delimiter,
    boolean spaceAfter,
    int quote,
    int escape,
    @Nullable ExportDialect export,
    String comment,
    int footerLines,
    RowEnd rowEnd)
    implements Serializable {
  /** Equal to no byte. */
  public static final int NONE = 0x100;

  /** What ends a record, outside quotes. Any other CR is text. */
  public enum RowEnd {
    LF_CRLF_OR_CR,
    LF_OR_CRLF,
    LF
  }

  public Dialect(String delimiter, boolean spaceAfter, int quote, int escape) {
    this(delimiter, spaceAfter, quote, escape, null, "", 0, RowEnd.LF_CRLF_OR_CR);
  }

  /** The dialect that an input's options give with this delimiter. */
  public static Dialect of(Input input, String delimiter) {
    Character quote = input.quote();
    Character escape =
        input.escape() == null && hasBackslashes(input.dialect())
            ? Character.valueOf('\\')
            : input.escape();
    return new Dialect(
        delimiter,
        false,
        quote == null ? NONE : quote,
        escape != null && !escape.equals(quote) ? escape : NONE,
        input.dialect(),
        requireNonNullElse(input.comment(), ""),
        input.skipFooter(),
        hasBackslashes(input.dialect()) ? RowEnd.LF_OR_CRLF : RowEnd.LF_CRLF_OR_CR);
  }

  private static boolean hasBackslashes(@Nullable ExportDialect export) {
    return export == ExportDialect.MYSQL || export == ExportDialect.POSTGRES;
  }

  /** Returns whether the escape works outside quotes too. */
  boolean escapesEverywhere() {
    return hasDatabaseEscapes() || (quote == NONE && escape != NONE);
  }

  /** Returns whether an escape before a letter spells a character, as {@code \n} does. */
  boolean hasDatabaseEscapes() {
    return hasBackslashes(export);
  }

  public Dialect withSpaceAfter() {
    return new Dialect(delimiter, true, quote, escape, export, comment, footerLines, rowEnd);
  }

  public Dialect withRowEnd(RowEnd other) {
    return new Dialect(delimiter, spaceAfter, quote, escape, export, comment, footerLines, other);
  }

  /** Returns the dialect of a stretch that is not known to end the file. */
  public Dialect withoutFooter() {
    return new Dialect(delimiter, spaceAfter, quote, escape, export, comment, 0, rowEnd);
  }

  public boolean isWhitespace() {
    return delimiter.equals(Input.WHITESPACE);
  }

  /** The delimiter's bytes; for whitespace, those of a space. */
  byte[] delimiterBytes() {
    return (isWhitespace() ? " " : delimiter).getBytes(UTF_8);
  }

  /**
   * Whether a {@link BoundaryScan} can tell where quotes open, so that splits can be read apart.
   */
  public boolean isSplittable() {
    return quote == NONE || delimiterBytes().length == 1;
  }
}
