package dev.joist.format.delimited.scan;

import dev.joist.table.file.TextFile;

/** What makes a row bad whatever its width. */
public enum RecordDefect {
  TEXT_AFTER_QUOTE("text after a closing quote"),
  UNDECODABLE("bytes that are not valid in the file's encoding");

  private final String reason;

  RecordDefect(String reason) {
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }

  /**
   * Returns a sentence, without its full stop, that says how to read a record with this defect.
   *
   * @param source the record as it stands in the file
   */
  public String remedy(String source, Dialect dialect, TextFile file) {
    return switch (this) {
      case TEXT_AFTER_QUOTE ->
          dialect.escape() == Dialect.NONE && source.contains("\\" + (char) dialect.quote())
              ? "Use --escape '\\' if quotes are escaped with a backslash, or --quote none if they"
                  + " are plain text"
              : "Use --quote none if quotes are plain text";
      case UNDECODABLE ->
          file.markBytes() > 0
              ? "Its byte-order mark says " + file.charset() + ", so correct the line"
              : "Name the right one with --encoding, such as windows-1252 or GBK (the default is"
                  + " UTF-8)";
    };
  }
}
