package dev.joist.kernel.type;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a reader turns the values of one column into, for an output or a key.
 *
 * @param style how they are written
 * @param type the type that they are widened to first
 * @param comparedWith for a key, the type of the other side's
 * @param zone for a key, the time zone to assume for times that have none
 */
public record ValueForm(
    Style style, ColumnType type, ColumnType comparedWith, @Nullable String zone)
    implements Serializable {
  /** Text as it is. */
  public static final ValueForm TEXT = of(Style.TEXT, ColumnType.Simple.TEXT);

  /** How values are written. */
  public enum Style {
    TEXT,
    JSON,
    /** In the bytes of their type. */
    TYPED,
    /** As text that is the same on both sides of a join if the values are. */
    KEY
  }

  public static ValueForm of(Style style, ColumnType type) {
    return new ValueForm(style, type, type, null);
  }
}
