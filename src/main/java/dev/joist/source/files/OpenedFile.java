package dev.joist.source.files;

import dev.joist.table.TableFile;
import dev.joist.table.Trait;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One file of an input, or one sheet of it, once its format has looked at it.
 *
 * @param fileName the name of the whole file
 * @param format what to call its format
 * @param traits those of that format
 * @param table its table
 * @param folders the values of its {@code name=value} folders below the path that was given
 */
record OpenedFile(
    String fileName,
    String format,
    Set<Trait> traits,
    TableFile table,
    Map<String, Optional<String>> folders) {
  /** Returns what to call it in messages. */
  String name() {
    return table.describe(fileName);
  }

  /** Returns whether it is one of several tables that may be read from its file. */
  boolean sharesFile() {
    return !name().equals(fileName);
  }
}
