package dev.joist.format.json;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.InvalidJobException;
import dev.joist.table.ColumnNames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Refuses an input whose files seem to have their rows in different places, such as a server's
 * error among pages. Several threads may call it at once.
 */
final class LayoutAgreement {
  private static final List<String> NO_ARRAY = List.of(JsonLayout.OUTERMOST_OPTION);

  /**
   * The first file that has no key column of its own, with the paths that would suit all such files
   * so far.
   */
  private @Nullable Reading keyless;

  /** A file whose outermost objects have a key column. */
  private @Nullable Reading keyed;

  /** A file that was taken for a wrapper, although the key is not in its array either. */
  private @Nullable Reading guessed;

  /** A file, and the values of {@code --records} that would suit it. */
  private record Reading(String file, List<String> paths) {
    String describe() {
      return paths.equals(NO_ARRAY) ? "no array" : ColumnNames.list(paths);
    }
  }

  /** Takes a file whose outermost objects are its rows. */
  synchronized void addObjects(String file, boolean hasKey) {
    Reading reading = new Reading(file, NO_ARRAY);
    if (!hasKey) {
      addKeyless(reading);
    } else if (guessed != null) {
      throw differ(reading, guessed);
    } else {
      keyed = reading;
    }
  }

  /** Takes a file whose rows are in one of these arrays. */
  synchronized void addWrapper(String file, List<String> arrays, boolean rowsHaveKey) {
    Reading reading = new Reading(file, arrays);
    // Among rows with a key, it is more likely a row that lacks one.
    if (!rowsHaveKey && keyed != null) {
      throw differ(reading, keyed);
    }
    guessed = rowsHaveKey ? guessed : reading;
    addKeyless(reading);
  }

  private void addKeyless(Reading reading) {
    Reading first = requireNonNullElse(keyless, reading);
    List<String> shared = first.paths().stream().filter(reading.paths()::contains).toList();
    if (shared.isEmpty()) {
      throw differ(reading, first);
    }
    keyless = new Reading(first.file(), shared);
  }

  private static InvalidJobException differ(Reading one, Reading other) {
    return new InvalidJobException(
        "%s seems to have its rows in %s, but %s in %s. Choose among the files with a glob, or say where the rows are with --records, which is . for the outermost objects (with left- or right- for one input)."
            .formatted(one.file(), one.describe(), other.file(), other.describe()));
  }
}
