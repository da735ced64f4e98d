package dev.joist.format.delimited;

import dev.joist.table.audit.RowWarning;
import dev.joist.words.Phrases;

/** Rows of delimited text that are joined, but may not be what was meant. */
enum DelimitedWarning implements RowWarning {
  QUOTED_LINE_BREAK_AMONG_TABS,
  REPEATED_HEADER,
  BYTE_ONE;

  @Override
  public String describe(String first, long rows) {
    return switch (this) {
      case QUOTED_LINE_BREAK_AMONG_TABS ->
          first
              + ": a quote joins several lines into one row. Tab-separated files seldom mean that:"
              + " if quotes are plain text there, use --quote none.";
      case BYTE_ONE ->
          first
              + " holds byte 1, and was read as one column. If Hive wrote it, use --dialect hive.";
      case REPEATED_HEADER ->
          first
              + " repeats the header"
              + (rows == 1 ? "" : ", like " + Phrases.count(rows - 1, "later row"))
              + ", and was kept as a row. If files were concatenated, give their folder or a glob"
              + " instead.";
    };
  }
}
