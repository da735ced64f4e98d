package dev.joist.format.delimited;

import dev.joist.table.audit.RowWarning;

/** Rows of delimited text that are joined, but may not be what was meant. */
enum DelimitedWarning implements RowWarning {
  BYTE_ONE;

  @Override
  public String describe(String first, long rows) {
    return switch (this) {
      case BYTE_ONE ->
          first
              + " holds byte 1, and was read as one column. If Hive wrote it, use --dialect hive.";
    };
  }
}
