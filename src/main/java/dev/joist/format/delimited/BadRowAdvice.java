package dev.joist.format.delimited;

import dev.joist.format.delimited.header.FileLayout;
import dev.joist.format.delimited.header.Hints;
import dev.joist.format.delimited.scan.RecordDefect;
import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.format.delimited.scan.UnreadableTextException;
import dev.joist.storage.codec.DamagedArchiveException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/**
 * Works out the advice for a bad row that ends the run. It reads more of the file, to offer only
 * advice that applies, so the scanner cannot be used afterwards.
 */
final class BadRowAdvice {
  /** More bad lines than this at the end of a file are not taken for a footer. */
  private static final int MAX_FOOTER_LINES = 20;

  /**
   * With so many bad rows at its top, a file is being misread, and setting them aside is no cure.
   */
  private static final int FIRST_ROWS = 1_000;

  private static final String SET_ASIDE = "--rejects FILE to set such rows aside.";

  private final DelimitedFile file;
  private final FileLayout layout;
  private final RecordRules rules;
  private final RecordScanner scanner;
  private final int width;
  private final boolean hasGoodRow;

  private BadRowAdvice(DelimitedFile file, RecordScanner scanner) throws IOException {
    this.file = file;
    this.scanner = scanner;
    layout = file.layout();
    rules = file.rules();
    width = layout.names().size();
    hasGoodRow = hasGoodRow();
  }

  /** Returns the sentences for the scanner's record, which is on this line of the file. */
  static String of(DelimitedFile file, RecordScanner scanner, long line) throws IOException {
    return new BadRowAdvice(file, scanner).wayOut(line == file.layout().data().line());
  }

  private String wayOut(boolean isFirstRow) throws IOException {
    RecordDefect defect = scanner.defect();
    int count = scanner.fields().count();
    if (defect != null) {
      return orSetAside(defect.remedy(scanner.source(), layout.dialect(), file.text()));
    }
    if (!rules.taken().takes(count)) {
      return hasGoodRow ? "Use " + SET_ASIDE : "Check --field-count and --delimiter.";
    }
    Optional<String> hint = Hints.of(scanner.source(), rules.input(), layout.dialect());
    if (hint.isPresent()) {
      return otherwiseSetAside(hint.get());
    }
    if (count > width) {
      return hasGoodRow
          ? "Use " + SET_ASIDE
          : layout.header() == null
              ? "Check --delimiter, and that --columns names every column."
              : Hints.ofNarrowHeader(rules.input(), layout);
    }
    int footer = isFirstRow ? 0 : badLinesAtEnd();
    if (footer > 0) {
      return otherwiseSetAside(
          Hints.ofFooter(rules.input(), footer + layout.dialect().footerLines()));
    }
    return orSetAside(
        count == 1 && !hasGoodRow
            ? "Check --delimiter. If it is right, use --pad to fill short rows"
            : "Use --pad to fill short rows");
  }

  private String orSetAside(String remedy) {
    return remedy
        + (!hasGoodRow ? "." : (remedy.startsWith("Use ") ? ", or " : ", or use ") + SET_ASIDE);
  }

  private String otherwiseSetAside(String hint) {
    return hasGoodRow ? hint + " If not, use " + SET_ASIDE : hint;
  }

  private boolean hasGoodRow() throws IOException {
    try (InputStream in = file.text().open(layout.data().offset(), read -> {})) {
      RecordScanner first =
          new RecordScanner(in, layout.dialect(), layout.data(), 0, rules.maxRecordBytes());
      int rows = 0;
      while (rows < FIRST_ROWS && first.next()) {
        if (!first.isBlank() && !first.isComment()) {
          if (rules.admits(first, width)) {
            return true;
          }
          // The rows of another input that shares the file say nothing of this one's.
          rows += rules.leavesElsewhere(first.fields().count()) ? 0 : 1;
        }
      }
    } catch (UnreadableTextException | DamagedArchiveException endsTheRunRegardless) {
      // The rows before it decide.
    }
    return false;
  }

  /**
   * Returns the number of lines from this one to the end, if they are few and none is a valid row.
   * Otherwise returns 0.
   */
  private int badLinesAtEnd() throws IOException {
    int lines = 0;
    try {
      do {
        if ((scanner.fields().count() == width && !scanner.isBlank())
            || scanner.spansLines()
            || lines == MAX_FOOTER_LINES) {
          return 0;
        }
        lines += scanner.isBlank() ? 0 : 1;
      } while (scanner.next());
    } catch (UnreadableTextException | DamagedArchiveException notNearTheEnd) {
      return 0;
    }
    return lines;
  }
}
