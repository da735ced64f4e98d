package dev.joist.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.format.delimited.header.Dashes;
import dev.joist.format.delimited.header.FileLayout;
import dev.joist.format.delimited.header.Header;
import dev.joist.format.delimited.header.HeaderMatcher;
import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.format.delimited.scan.UnreadableTextException;
import dev.joist.table.audit.Omission;
import dev.joist.table.header.HeaderSequence;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds where one split repeats its file's header, as files do that were concatenated or printed in
 * pages. The dashes or units under the first header are then expected again.
 */
final class RepeatedHeaders {
  /** A repeated header may be padded more widely than the first. */
  private static final int EXTRA_LOOK_BACK_BYTES = 4 << 10;

  private final Header header;
  private final HeaderMatcher matcher;
  private final HeaderSequence sequence;

  /** How many more lines may belong to the last repeated header. */
  private int linesExpected;

  private RepeatedHeaders(Header header, HeaderMatcher matcher) {
    this.header = header;
    this.matcher = matcher;
    sequence = new HeaderSequence(header.rows().rows().size());
  }

  /** Returns nothing if the file has no header that could be told from a row. */
  static Optional<RepeatedHeaders> of(
      DelimitedFile file, IOFunction<Long, InputStream> text, long splitStart) throws IOException {
    Header header = file.layout().header();
    HeaderMatcher matcher = HeaderMatcher.of(header).orElse(null);
    if (header == null || matcher == null) {
      return Optional.empty();
    }
    RepeatedHeaders repeats = new RepeatedHeaders(header, matcher);
    if (splitStart > file.layout().data().offset()) {
      repeats.sequence.allowAny();
      if (header.linesBelow() > 0) {
        repeats.lookBack(file, text, splitStart);
      }
    }
    return Optional.of(repeats);
  }

  /** The split before may have ended between a repeated header and the lines under it. */
  private void lookBack(DelimitedFile file, IOFunction<Long, InputStream> text, long splitStart)
      throws IOException {
    FileLayout layout = file.layout();
    long data = layout.data().offset();
    long wanted = Math.min(2 * data + EXTRA_LOOK_BACK_BYTES, file.rules().maxRecordBytes());
    int length = (int) Math.min(wanted, splitStart - data);
    List<String> lines;
    try (InputStream in = text.apply(splitStart - length)) {
      lines = new String(in.readNBytes(length), UTF_8).lines().toList();
    }
    for (String line :
        lines.subList(Math.max(0, lines.size() - header.linesBelow()), lines.size())) {
      linesExpected = isHeader(line, layout) ? header.linesBelow() : Math.max(0, linesExpected - 1);
    }
  }

  private boolean isHeader(String line, FileLayout layout) throws IOException {
    try {
      return !line.isEmpty()
          && matcher.isLastRow(
              matcher.headerLike(RecordScanner.ofOne(line, layout.dialect()).fields()));
    } catch (UnreadableTextException partOfAQuotedValue) {
      return false;
    }
  }

  /**
   * Returns whether the next record must be passed to {@link #whyOmitted}, even if it looks like an
   * ordinary row.
   */
  boolean expectsLine() {
    return linesExpected > 0 || sequence.isOpen();
  }

  /**
   * Returns why the scanner's record is to be skipped, or null if it is no part of a header.
   *
   * @throws UnreadableTextException if it has the header's names in another order, or only part of
   *     the header is repeated
   */
  @Nullable Omission whyOmitted(RecordScanner record) throws UnreadableTextException {
    List<String> values = matcher.headerLike(record.fields());
    int equalRows = values.isEmpty() ? 0 : matcher.rowsEqualTo(values);
    if (equalRows == 0
        && record.fields().count() >= header.names().size()
        && matcher.hasNames(values)) {
      throw new UnreadableTextException(
          record.line(),
          "the header is repeated with its names in another order, so the rows below it would be"
              + " read into the wrong columns. If files were concatenated, give their folder or a"
              + " glob instead. If this line is data, --skip the header and give --columns (with"
              + " left- or right- for one input).");
    }
    if ((equalRows != 0 || sequence.isOpen()) && isRow(record) && !sequence.accepts(equalRows)) {
      throw new UnreadableTextException(
          record.line(),
          HeaderSequence.BROKEN
              + " If files were concatenated, give their folder or a glob instead. If these lines are data, --skip the header and give --columns (with left- or right- for one input).");
    }
    if (equalRows != 0) {
      linesExpected = matcher.isLastRow(values) ? header.linesBelow() : 0;
      return Omission.REPEATED_HEADER;
    }
    if (linesExpected == 0) {
      return null;
    }
    linesExpected--;
    if (header.isUnderlined()) {
      return Dashes.underline(record, header.names()) ? Omission.DASHES : null;
    }
    return header.skippedBelow().contains(record.source()) ? Omission.AFTER_HEADER : null;
  }

  /**
   * Checks the first row of the next split, whose own reader cannot know what came before it. The
   * scanner is of no use afterwards.
   */
  void checkNextRow(RecordScanner scanner) throws IOException {
    while (header.rows().rows().size() > 1 && scanner.next()) {
      if (isRow(scanner)) {
        whyOmitted(scanner);
        return;
      }
    }
  }

  private static boolean isRow(RecordScanner record) {
    return !record.isBlank() && !record.isComment();
  }
}
