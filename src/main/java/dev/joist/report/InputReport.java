package dev.joist.report;

import java.util.List;
import org.apache.beam.sdk.annotations.Internal;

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
    long skipped) {

  @Internal
  public InputReport {
    paths = List.copyOf(paths);
    notes = List.copyOf(notes);
    rejectExamples = List.copyOf(rejectExamples);
  }
}
