package dev.joist.driver;

import dev.joist.kernel.key.RowLayout;
import dev.joist.physical.Plan;
import dev.joist.source.spi.Source;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.InputStats;
import dev.joist.table.audit.RowLocation;
import java.io.IOException;
import java.util.regex.Pattern;

/**
 * Removes the advice to use {@code --rejects} from an error if the input has no good row at all.
 * The reader cannot know that, because it stops at its first bad row.
 */
final class RejectsAdvice {
  private static final Pattern ADVICE =
      Pattern.compile(
          "(\\. (Use|If not, use|Else use)|,? or( use)?) --rejects FILE to set such rows aside\\.$");

  /** With so many bad rows before any good one, an option is wrong, whatever follows. */
  private static final int MAX_BAD_ROWS = 10_000;

  private RejectsAdvice() {}

  /** Returns the message of a bad row, with that advice only if it applies. */
  static String checked(Plan plan, RowLocation fault) throws IOException {

    return ADVICE.matcher(fault.text()).find() && !hasGoodRow(plan, fault.input())
        ? without(fault.text(), "No good row was found in this input.")
        : fault.text();
  }

  /** Returns a message with a sentence in the place of that advice. */
  static String without(String message, String sentence) {
    return ADVICE.matcher(message).replaceFirst(". " + sentence);
  }

  private static boolean hasGoodRow(Plan plan, int input) throws IOException {
    RowLayout layout = plan.scans().get(input).layout();
    InputStats all = new InputStats();
    for (Source.Part file : plan.sources().get(input).parts()) {
      try {
        all.add(
            Rereading.read(
                input, file, layout, file.columns(), rows -> {}, counts -> !settles(counts)));
      } catch (DataFaultException anotherFault) {
        return true;
      }
      if (settles(all)) {
        break;
      }
    }
    return hasGoodRow(all);
  }

  private static boolean settles(InputStats counts) {
    return hasGoodRow(counts) || counts.rejected() >= MAX_BAD_ROWS;
  }

  private static boolean hasGoodRow(InputStats counts) {
    return counts.rows() + counts.dropped() + counts.filtered() > 0;
  }
}
