package dev.joist.job;

/** A kind of file that holds a table. */
public enum Format {
  /** Delimited text, whatever its delimiter. */
  CSV,
  PARQUET,
  /** JSON Lines: one object on each line. One array of objects is read too. */
  JSONL,
  /** An Excel workbook. */
  XLSX,
  /** An Avro container file. Only an input can be one. */
  AVRO,
  /** Only an input can be ORC. */
  ORC,
  /** A workbook of Excel 97 to 2003. Only an input can be one. */
  XLS
}
