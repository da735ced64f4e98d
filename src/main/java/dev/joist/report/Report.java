package dev.joist.report;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.annotations.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The exact counts of a job, and what they suggest.
 *
 * @param status whether the checks that the job asked for held
 * @param written whether rows were written: false if the job was only checked, or if a check
 *     failed, except a diff's check for equal inputs
 * @param output where the rows go; {@code -} is standard output
 * @param outputRows the rows of the last join in {@code joins}, less those that a filter left out
 * @param outputFiltered those that the filter of the result left out
 * @param outputNotes what was noticed in computing the result, such as nulls
 * @param inputs each input by its name, in the job's order
 * @param joins each join in order, up to the first that exceeded its row limit
 * @param failures one sentence for each check that failed
 * @param warnings signs that the result may not be what was meant
 * @param started when the job began
 * @param seconds how long the job took
 * @param command the command that asked for the job, if there was one
 * @param diff what a diff found; null for a job of joins
 * @param apply what applying changes did; null for any other job
 * @param parameters the values that a job file's parameters had
 * @param suggestions better keys, if a check's own matched almost nothing
 */
public record Report(
    Status status,
    boolean written,
    String output,
    long outputRows,
    long outputFiltered,
    List<String> outputNotes,
    Map<String, InputReport> inputs,
    List<JoinReport> joins,
    List<String> failures,
    List<String> warnings,
    Instant started,
    double seconds,
    @Nullable String command,
    @Nullable DiffReport diff,
    @Nullable ApplyReport apply,
    Map<String, String> parameters,
    List<Suggestion> suggestions) {

  /** Whether the checks held. */
  public enum Status {
    OK,
    CHECK_FAILED
  }

  @Internal
  public Report {
    inputs = Collections.unmodifiableMap(new LinkedHashMap<>(inputs));
    outputNotes = List.copyOf(outputNotes);
    joins = List.copyOf(joins);
    failures = List.copyOf(failures);
    warnings = List.copyOf(warnings);
    parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
  }

  /** The summary for a terminal, with the findings where the job was checked. */
  public String toText() {
    return new TextReport(this).render();
  }

  /** The report as JSON. */
  public String toJson() {
    return JsonReport.render(this);
  }

  /** The report as one self-contained page. */
  public String toHtml() {
    return HtmlReport.render(this);
  }
}
