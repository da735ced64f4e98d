package dev.joist.kernel.fingerprint;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.Respelling;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.type.ValueForm;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one side's fingerprints are made of besides the key. If both sides have the same, their rows
 * are the same.
 */
public sealed interface RowContent extends Serializable {
  /** The cell that the diff compares, where both files have it as it stands. */
  record Verbatim(RowLayout.Cell cell) implements RowContent {}

  /** The values, each by itself. */
  record Values(List<Column> columns) implements RowContent {}

  /**
   * One column of such values.
   *
   * @param respelling gives all the spellings of a value one text, if its sides are likely to
   *     differ in that
   * @param conventions how its input writes values
   */
  record Column(
      int number,
      ValueForm form,
      boolean nullIsEmpty,
      @Nullable Respelling respelling,
      KeyRule.Conventions conventions)
      implements Serializable {}
}
