package dev.joist.source.files;

import dev.joist.job.Format;
import dev.joist.table.TableFile;
import java.util.Map;
import java.util.Optional;

/**
 * One file of an input, once its format has looked at it.
 *
 * @param name what to call it in messages
 * @param format its format
 * @param table its table
 * @param folders the values of its {@code name=value} folders below the path that was given
 */
record OpenedFile(
    String name, Format format, TableFile table, Map<String, Optional<String>> folders) {}
