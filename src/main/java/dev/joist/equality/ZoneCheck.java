package dev.joist.equality;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.compare.TimeReader;
import dev.joist.kernel.key.KeyCheck;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.row.BadValueException;
import dev.joist.words.Phrases;

/**
 * Refuses a text key that is a time, but could be set against the other side's only if the job
 * named a zone.
 */
public record ZoneCheck(String column, TypedSpelling spelling) implements KeyCheck {
  @Override
  public void check(int origin, byte[] bytes, int from, int to) {
    if (TimeReader.hasOffset(bytes, from, to) != spelling.type().isInstant()
        && new ScalarSpeller(spelling, KeyRule.Conventions.NONE).needsZone(bytes, from, to)) {
      throw new BadValueException(
          Phrases.quoted(new String(bytes, from, to - from, UTF_8))
              + " in column "
              + Phrases.quoted(column)
              + (spelling.type().isInstant()
                  ? " has no zone, but the other side's key is an instant"
                  : " has a zone, but the other side's key has none"),
          "Use --time-zone to say where times with no zone are, or --rejects FILE to set such rows aside.");
    }
  }
}
