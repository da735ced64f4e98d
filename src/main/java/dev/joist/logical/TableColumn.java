package dev.joist.logical;

import dev.joist.kernel.type.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * A column that a side offers.
 *
 * @param name its name
 * @param index its number in the input's files, or in the earlier result
 * @param input the one input that its values come from, or {@link ResultColumn#NONE}
 * @param type its type
 * @param extraction how keys are found in it, if its input has a pattern for that
 */
public record TableColumn(
    String name, int index, int input, ColumnType type, @Nullable Extraction extraction) {
  /** Returns the pattern that finds its one key, if it has any. */
  @Nullable String extract() {
    return extraction == null || extraction.takesAll() ? null : extraction.pattern();
  }

  /** Returns the pattern that finds its several keys, if it has any. */
  @Nullable String extractAll() {
    return extraction != null && extraction.takesAll() ? extraction.pattern() : null;
  }
}
