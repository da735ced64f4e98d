package dev.joist.job;

import dev.joist.words.Phrases;
import java.util.List;
import org.apache.beam.sdk.annotations.Internal;

/** The request is wrong: an option, a missing input, an unknown column, an output that exists. */
public final class InvalidJobException extends JoistException {
  private static final long serialVersionUID = 1L;

  private final String[] lines;

  public InvalidJobException(String message) {
    this(List.of(message));
  }

  private InvalidJobException(List<String> lines) {
    super(String.join("\n", lines), null);
    this.lines = lines.toArray(String[]::new);
  }

  /**
   * An error that shows some of the request on a line of its own, and points at a place in that.
   */
  @Internal
  public static InvalidJobException pointingAt(String message, String before, String after) {
    return new InvalidJobException(
        List.of(message, "  " + before + after, "  " + " ".repeat(Phrases.width(before)) + "^"));
  }

  /** Returns the lines of the message. A line break within one is the user's own text. */
  @Internal
  public List<String> lines() {
    return List.of(lines);
  }
}
