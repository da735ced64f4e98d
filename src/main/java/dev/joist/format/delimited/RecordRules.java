package dev.joist.format.delimited;

import dev.joist.format.delimited.header.JoinedRows;
import dev.joist.format.delimited.scan.Dialect;
import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.job.ExportDialect;
import dev.joist.job.Input;
import dev.joist.table.ReadOptions;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which records of a file an input takes.
 *
 * @param input the input's name
 * @param maxRecordBytes the limit of one record
 * @param pad whether short rows are filled
 * @param taken the rows that this input takes
 * @param elsewhere the rows that it leaves to another input
 * @param joinedRows the check of its quotes, if they are in doubt
 */
record RecordRules(
    String input,
    int maxRecordBytes,
    boolean pad,
    FieldCounts taken,
    List<FieldCounts> elsewhere,
    @Nullable JoinedRows joinedRows)
    implements Serializable {

  /** Of the inputs that read one file, the first reports the rows that none takes. */
  static RecordRules of(ReadOptions options, List<Input> readers, Dialect dialect) {
    Input input = options.input();
    return new RecordRules(
        input.name(),
        options.maxRecordBytes(),
        // Hive leaves old files as they are when a table gains a column.
        input.pad() || input.dialect() == ExportDialect.HIVE,
        FieldCounts.of(input),
        readers.get(0).name().equals(input.name())
            ? readers.stream().map(FieldCounts::of).toList()
            : List.of(new FieldCounts(1, Integer.MAX_VALUE)),
        JoinedRows.of(input, dialect).orElse(null));
  }

  /** Returns whether the scanner's record can be a row of so many columns. */
  boolean admits(RecordScanner record, int width) {
    int count = record.fields().count();
    return record.defect() == null
        && taken.takes(count)
        && record.width() <= width
        && (count >= width || pad);
  }

  /** Returns whether a record of so many fields is another input's to take or to report. */
  boolean leavesElsewhere(int count) {
    return !taken.takes(count) && elsewhere.stream().anyMatch(other -> other.takes(count));
  }
}
