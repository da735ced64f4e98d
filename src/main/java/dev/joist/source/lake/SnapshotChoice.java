package dev.joist.source.lake;

import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.words.Phrases;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;

/** Which version of a table is wanted. */
public sealed interface SnapshotChoice {
  /** The newest. */
  record Current() implements SnapshotChoice {}

  /** The one with a version or id. */
  record Numbered(long number) implements SnapshotChoice {}

  /** The one that was current at a moment. */
  record AsOf(Instant moment) implements SnapshotChoice {}

  static SnapshotChoice of(Input input) {
    String given = input.snapshot();
    try {
      return given == null
          ? new Current()
          : given.matches("-?\\d+")
              ? new Numbered(Long.parseLong(given))
              : new AsOf(OffsetDateTime.parse(given.replace(' ', 'T')).toInstant());
    } catch (NumberFormatException | DateTimeException neither) {
      throw new InvalidJobException(
          "--snapshot takes a version's number, or an instant with its offset such as 2026-03-01T09:00:00Z, but not "
              + Phrases.quoted(String.valueOf(given))
              + ".");
    }
  }
}
