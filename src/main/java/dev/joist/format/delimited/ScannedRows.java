package dev.joist.format.delimited;

/** The rows of a batch, as one of the two scanners found them. */
interface ScannedRows {
  /** Returns a row's line, by the scanner's own count. */
  long line(int row);

  /** Returns the row as it stands in the file. */
  String source(int row);
}
