package dev.joist.format.delimited.header;

import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.Fields;
import java.util.List;

/**
 * Recognizes the line with which a database's client underlines a header: {@code ---+---} from
 * psql, or dashes for each column from sqlcmd.
 */
public final class Dashes {
  private Dashes() {}

  /** Returns whether the scanner's record underlines these names. */
  public static boolean underline(RecordScanner record, List<String> names) {
    Fields fields = record.fields();
    if (record.isComment() || (fields.count() != 1 && record.width() != names.size())) {
      return false;
    }
    boolean longerThanOne = false;
    for (int column = 0; column < record.width(); column++) {
      String value = Spaces.strip(fields.text(column));
      if (!isDashes(value) && !(value.isEmpty() && names.get(column).isEmpty())) {
        return false;
      }
      longerThanOne |= value.length() > 1;
    }
    // A single dash under a longer name is how people write that a value is unknown.
    boolean fitsNames =
        record.width() == names.size() && names.stream().allMatch(name -> name.length() <= 1);
    return (longerThanOne || fitsNames) && record.source().indexOf('"') < 0;
  }

  private static boolean isDashes(String value) {
    return value.startsWith("-") && value.chars().allMatch(unit -> "-+ ".indexOf(unit) >= 0);
  }
}
