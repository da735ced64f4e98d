package dev.joist.source.lake;

import dev.joist.job.Input;
import dev.joist.report.InputReport;
import dev.joist.source.spi.Source;
import dev.joist.table.SizeEstimate;
import dev.joist.table.TableSchema;
import dev.joist.table.audit.InputStats;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One snapshot of a table, whose files have been opened.
 *
 * @param name the table's, as the user gave it
 * @param snapshot its version or id
 * @param first the file by which the share of some columns is estimated
 * @param omitted the rows that filters ruled out unread
 */
record LakeSource(
    Input input,
    String name,
    String format,
    @Nullable Long snapshot,
    TableSchema schema,
    SizeEstimate size,
    List<Part> parts,
    Optional<MappedFile> first,
    InputStats omitted,
    Skipped skipped,
    List<String> notes)
    implements Source {
  @Override
  public String describe() {
    return name;
  }

  @Override
  public double shareOf(List<Integer> columns) throws IOException {
    if (first.isEmpty()) {
      return 1;
    }
    List<Integer> places = columns.stream().map(first.get().mapping().places()::get).toList();
    return first
            .get()
            .stored()
            .shareOf(
                places.stream()
                    .filter(place -> place != FileMapping.NOT_STORED)
                    .distinct()
                    .sorted()
                    .toList())
        + (double) Collections.frequency(places, FileMapping.NOT_STORED) / schema.width();
  }

  @Override
  public boolean lacksNulls() {
    return false;
  }

  @Override
  public InputReport report(InputStats read) {
    InputStats all = new InputStats();
    all.add(omitted);
    all.add(read);
    return all.report(input, parts.size(), 0, 0, notes).ofSnapshot(snapshot);
  }

  /** A table's files never change, and a later commit is no part of this snapshot. */
  @Override
  public void checkUnchanged() {}
}
