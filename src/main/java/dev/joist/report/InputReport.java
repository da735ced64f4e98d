package dev.joist.report;

import java.util.List;
import org.apache.beam.sdk.annotations.Internal;
import org.jspecify.annotations.Nullable;

/**
 * What became of an input's rows. The rows read are {@code rows + rejected + blank + dropped +
 * filtered + skipped}.
 *
 * @param rows rows that entered the join
 * @param rejected bad rows that were set aside
 * @param blank rows with nothing in them
 * @param dropped rows left out for their missing key
 * @param multiline rows that span several lines
 * @param paths the input as it was given
 * @param files how many files were read
 * @param notes what was noticed in reading, such as skipped titles
 * @param rejectExamples where the first few rejected rows are, and why
 * @param filtered rows that were read, and for which a condition did not hold
 * @param skipped lines that were no data: titles, comments, footers and the like
 * @param snapshot the version of a Delta table, or the snapshot id of an Iceberg table, that was
 *     read
 */
public record InputReport(
    long rows,
    long rejected,
    long blank,
    long dropped,
    long multiline,
    List<String> paths,
    int files,
    List<String> notes,
    List<String> rejectExamples,
    long filtered,
    long skipped,
    @Nullable Long snapshot) {

  @Internal
  public InputReport {
    paths = List.copyOf(paths);
    notes = List.copyOf(notes);
    rejectExamples = List.copyOf(rejectExamples);
  }

  @Internal
  public InputReport ofSnapshot(@Nullable Long read) {
    return new InputReport(
        rows,
        rejected,
        blank,
        dropped,
        multiline,
        paths,
        files,
        notes,
        rejectExamples,
        filtered,
        skipped,
        read);
  }
}
