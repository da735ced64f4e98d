package dev.joist.source.files;

import dev.joist.table.TableFile;
import dev.joist.table.Trait;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One file of an input, once its format has looked at it.
 *
 * @param name what to call it in messages
 * @param traits those of its format
 * @param table its table
 * @param folders the values of its {@code name=value} folders below the path that was given
 */
record OpenedFile(
    String name, Set<Trait> traits, TableFile table, Map<String, Optional<String>> folders) {}
