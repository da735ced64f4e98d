package dev.joist.report;

import dev.joist.job.JoistException;
import org.apache.beam.sdk.annotations.Internal;

/**
 * A check that the job asked for failed. The reports were written, but the result was not. The
 * exception is a diff that requires equal inputs, which still writes its differences.
 */
public final class CheckFailedException extends JoistException {
  private static final long serialVersionUID = 1L;

  private final transient Report report;

  @Internal
  public CheckFailedException(Report report) {
    super(String.join(" ", report.failures()), null);
    this.report = report;
  }

  /** The counts that failed the check. */
  public Report report() {
    return report;
  }
}
