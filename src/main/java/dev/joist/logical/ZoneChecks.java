package dev.joist.logical;

import dev.joist.equality.RepeatedTextCheck;
import dev.joist.equality.TypedSpelling;
import dev.joist.kernel.key.KeyCheck;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RepeatedHourCheck;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the times of which it is in doubt whether they equal the other side's, for want of an
 * offset.
 */
final class ZoneChecks {
  private ZoneChecks() {}

  /**
   * Returns the cell that refuses a column's times in an hour that the job's zone had twice, if it
   * needs one.
   *
   * @param other the type of the values that it is set against
   */
  static Optional<RowLayout.Cell> repeatedHour(
      TableColumn column,
      ColumnType other,
      KeyRule.Conventions conventions,
      @Nullable ZoneId zone) {
    if (zone == null || zone.getRules().isFixedOffset()) {
      return Optional.empty();
    }
    ColumnType own = column.type();
    KeyCheck check = null;
    if (isClock(own) && other.isInstant()) {
      check = new RepeatedHourCheck(zone);
    } else if ((own == ColumnType.Simple.TEXT || own == ColumnType.Simple.ENUM)
        && (isClock(other) || other.isInstant())) {
      check = new RepeatedTextCheck(new TypedSpelling(other, zone), conventions);
    }
    return Optional.ofNullable(check)
        .map(
            found ->
                new RowLayout.Cell(
                    List.of(column.index()),
                    List.of(ValueForm.of(ValueForm.Style.TEXT, own)),
                    found));
  }

  private static boolean isClock(ColumnType type) {
    return type.isZoneless() && type != ColumnType.Simple.DATE;
  }
}
