package dev.joist.format.delimited;

import dev.joist.table.audit.RowWarning;

/** Rows of delimited text that are joined, but may not be what was meant. */
enum DelimitedWarning implements RowWarning {
  QUOTED_LINE_BREAK_AMONG_TABS,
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
    };
  }
}
