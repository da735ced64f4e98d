package dev.joist.table;

/**
 * What other code must know of a format's tables, so that it never asks which format they are in.
 */
public enum Trait {
  /** The format has no nulls, only empty values. */
  NO_NULLS,
  /** People edit it, so its last row may be the total of the others. */
  MAY_END_IN_TOTAL,
  /**
   * A text column holds only strings. In other formats, text may also be a number that has lost its
   * type.
   */
  KEEPS_JSON_KINDS,
  /** Any row may lack a column, and so may a whole file. */
  OPTIONAL_COLUMNS,
  /**
   * Its writers leave a partition's column out of the files, so the folders' values are always
   * wanted.
   */
  COLUMNS_IN_FOLDERS,
  /** Its names come from a header, which may have {@code --header-rows}. */
  HEADER_ROWS,
  /** {@code --sheet}, {@code --table} and {@code --range} choose among its cells. */
  CELL_RANGES,

  /** {@code --table} or {@code --query} chooses its rows from a database. */
  QUERIES,

  /** {@code --snapshot} chooses among its versions. */
  SNAPSHOTS,
  /** {@code --records} chooses the array that holds its rows. */
  NESTED_RECORDS,
  /** {@code --delimiter}, {@code --quote} and {@code --encoding} decide how it is read. */
  DELIMITED
}
