package dev.joist.format.xlsx;

import dev.joist.kernel.type.ColumnType;
import java.util.regex.Pattern;

/**
 * Reads a text column of an input that uses a decimal comma, where the job does not treat the
 * column as amounts. A value such as 1.250 stays text, since it may mean 1250, and a numeric cell
 * would be a thousand times too small.
 */
final class DecimalCommaValues implements ValueReading {
  private static final Pattern ONE_GROUP = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");

  private final PlainValues plain = new PlainValues(ColumnType.Simple.TEXT);

  @Override
  public WrittenCell cell(String stored) {
    String text = text(stored);
    return ONE_GROUP.matcher(text).matches() ? WrittenCell.text(text) : plain.cell(text);
  }

  @Override
  public String text(String stored) {
    return OriginCellEncoder.text(stored);
  }

  @Override
  public boolean mayHoldCodes() {
    return true;
  }
}
