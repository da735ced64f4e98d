package dev.joist.job;

/** How a database writes a table as text. Options that are given win over what it implies. */
public enum ExportDialect {
  /**
   * {@code SELECT ... INTO OUTFILE}: tabs, no header, no quotes, backslash escapes, and {@code \N}
   * for null.
   */
  MYSQL,
  /** PostgreSQL's {@code COPY} text format: like {@link #MYSQL}, but with PostgreSQL's escapes. */
  POSTGRES,
  /**
   * Hive's text files: the delimiter Ctrl-A (byte 1), no header, no quotes, no escapes, and {@code
   * \N} for null.
   */
  HIVE,
  /** {@code COPY}'s CSV: a bare empty value is null, and a quoted one is an empty string. */
  POSTGRES_CSV
}
