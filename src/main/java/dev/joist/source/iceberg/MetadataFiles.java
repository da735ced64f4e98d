package dev.joist.source.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.InvalidJobException;
import dev.joist.source.lake.TableFolder;
import dev.joist.storage.Location;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the current metadata file of a table that was named by its folder. */
final class MetadataFiles {
  static final String FOLDER = "metadata";

  private static final String HINT = "version-hint.text";
  private static final int MAX_HINT_BYTES = 1024;
  private static final List<String> ENDINGS =
      List.of(".metadata.json", ".gz.metadata.json", ".metadata.json.gz", "");
  private static final Pattern NUMBERED =
      Pattern.compile("v?(\\d{1,18})[-.].*metadata\\.json(\\.gz)?");

  private final TableFolder table;
  private final Location folder;
  private final List<String> names;

  MetadataFiles(TableFolder table) throws IOException {
    this.table = table;
    folder = table.root().child(FOLDER);
    names = folder.list();
  }

  Location current() throws IOException {
    if (!names.contains(HINT)) {
      throw unknown("has no " + HINT);
    }
    String hint;
    try (InputStream in = folder.child(HINT).open(0)) {
      hint = new String(in.readNBytes(MAX_HINT_BYTES), UTF_8).strip();
    }
    Optional<String> hinted = Optional.empty();
    if (hint.matches("\\d{1,18}")) {
      // Such a table commits by creating the next file, and only then writes the hint.
      for (long version = Long.parseLong(hint); named("v" + version).isPresent(); version++) {
        hinted = named("v" + version);
      }
    }
    return folder.child(
        hinted
            .or(() -> named(hint))
            .orElseThrow(() -> unknown("has a " + HINT + " that names no file")));
  }

  /** Returns the name of a file that has a higher number than the current one, if there is one. */
  Optional<String> newerThan(Location current) {
    return newest().filter(name -> number(name) > number(current.name()));
  }

  private Optional<String> named(String stem) {
    return ENDINGS.stream()
        .map(stem::concat)
        .filter(name -> Collections.binarySearch(names, name) >= 0)
        .findFirst();
  }

  private Optional<String> newest() {
    return names.stream()
        .max(Comparator.comparingLong(MetadataFiles::number))
        .filter(name -> number(name) >= 0);
  }

  private static long number(String name) {
    Matcher numbered = NUMBERED.matcher(name);
    return numbered.matches() ? Long.parseLong(numbered.group(1)) : -1;
  }

  private InvalidJobException unknown(String problem) {
    return new InvalidJobException(
        "%s is an Iceberg table that %s, so only its catalog knows which metadata file is current. Give that file as the input.%s"
            .formatted(
                table.name(),
                problem,
                newest()
                    .map(
                        name ->
                            " The newest is "
                                + table.nameOf(folder.child(name))
                                + ", but a failed commit may have left it.")
                    .orElse("")));
  }
}
