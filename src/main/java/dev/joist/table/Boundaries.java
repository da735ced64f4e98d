package dev.joist.table;

import java.io.IOException;
import java.util.List;

/** How a split that begins in the middle of a text finds its first record. */
public sealed interface Boundaries {
  /**
   * Exactly, after a pass that summarized every split.
   *
   * @param earlierSplits the summaries of the file's earlier splits, in order
   */
  record Surveyed(List<SplitSummary> earlierSplits) implements Boundaries {}

  /**
   * By a guess, which the previous split confirms by ending at the same offset. If it does not, its
   * reader throws {@link WrongGuessException}.
   *
   * @param lines shared by the file's splits
   * @param texts where those find the text, if it must be unpacked for them
   */
  record Guessed(LineIndex lines, SharedTexts texts) implements Boundaries {}

  /** Nothing that was read of this file can be trusted. It has to be read again, surveyed. */
  final class WrongGuessException extends IOException {
    private static final long serialVersionUID = 1L;
  }
}
