package dev.joist.report;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joist.words.Phrases;
import java.time.Instant;
import java.util.Map;
import org.apache.beam.sdk.annotations.Internal;
import org.jspecify.annotations.Nullable;

/**
 * What stands in place of a {@link Report} after a run that has no counts to give.
 *
 * @param exitCode the command's: 1, 2 or 3
 * @param error what went wrong, where, and the way out
 * @param started when the run began
 * @param command the command that asked for it, if there was one
 */
@Internal
public record FailureReport(int exitCode, String error, Instant started, @Nullable String command) {
  /** The report as JSON. */
  public String toJson() {
    ObjectNode root =
        JsonNodeFactory.instance
            .objectNode()
            .put("status", "failed")
            .put("exit_code", exitCode)
            .put("error", error)
            .put("written", false)
            .put("started", JsonReport.started(started));
    if (command != null) {
      root.put("command", command);
    }
    return root.toPrettyString() + "\n";
  }

  /** The report as one self-contained page. */
  public String toHtml() {
    return HtmlReport.fill(
        "failure.mustache",
        Map.of(
            "headline",
            "The run failed",
            "exitCode",
            exitCode,
            "error",
            Phrases.visible(error),
            "started",
            JsonReport.started(started),
            "command",
            Page.command(command)));
  }
}
