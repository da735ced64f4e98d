package dev.joist.format.xlsx;

import dev.joist.kernel.type.ColumnType;
import java.util.regex.Pattern;

/**
 * Text of an input with a decimal comma, which the job does not read as amounts. Its 1.250 looks
 * like a plain decimal, but a cell of that number might be a thousand times too small.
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
