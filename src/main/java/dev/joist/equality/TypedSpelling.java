package dev.joist.equality;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.Respelling;
import dev.joist.kernel.type.ColumnType;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Reads text as a value of a type, and spells that value in one way. Two texts are then the same
 * value just if they have the same spelling.
 *
 * @param zone where times with no zone are, if the job says so
 */
public record TypedSpelling(ColumnType type, @Nullable ZoneId zone) implements Respelling {
  /** Returns whether text can be read as a type, and would not be the same as that already. */
  public static boolean isTyped(ColumnType type) {
    return type != ColumnType.Simple.TEXT
        && type != ColumnType.Simple.ENUM
        && type != ColumnType.Simple.NULL
        && type != ColumnType.Simple.JSON_SCALAR
        && type != ColumnType.Simple.JSON;
  }

  /** Returns whether the text that Joist gives a typed value is this spelling already. */
  public boolean isOwnText() {
    return !type.isNumber() && !type.isNested() && type != ColumnType.Simple.JSON_TEXT;
  }

  /**
   * Returns whether programs are apt to spell its values differently. Nearly all agree on dates and
   * exact numbers.
   */
  public boolean variesByWriter() {
    return type != ColumnType.Simple.DATE
        && (!type.isNumber() || type instanceof ColumnType.Floating);
  }

  @Override
  public Speller open(KeyRule.Conventions conventions) {
    return type.isNested() || type == ColumnType.Simple.JSON_TEXT
        ? new NestedSpeller(this, conventions)
        : new ScalarSpeller(this, conventions);
  }
}
