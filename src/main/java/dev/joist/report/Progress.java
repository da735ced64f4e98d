package dev.joist.report;

import java.time.Duration;
import java.util.List;
import org.apache.beam.sdk.annotations.Internal;

/**
 * How far a running job is. Unlike the report's counts, these figures are estimates.
 *
 * @param phase what the job is doing
 * @param bytesDone the bytes of this phase that are done
 * @param bytesTotal the bytes of this phase, or 0 where that is unknown, as on a remote cluster
 * @param elapsed the time since the job began
 * @param warnings all warnings so far, such as that of an output that outgrows its inputs
 */
public record Progress(
    Phase phase, long bytesDone, long bytesTotal, Duration elapsed, List<String> warnings) {

  /** The phases of a job. A chain of joins reads and joins more than once. */
  public enum Phase {
    PLANNING,
    SURVEYING,
    READING,
    JOINING,
    WRITING
  }

  @Internal
  public Progress {
    warnings = List.copyOf(warnings);
  }
}
