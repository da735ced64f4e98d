package dev.joist.format.delimited.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The part of {@link RecordScanner}'s grammar that decides where records end, as a state machine
 * that runs from all its states at once. An effect maps each start state to an end state, as a
 * string with a character for each. There are few, so they are numbered, and a byte costs one
 * lookup.
 */
final class QuoteAutomaton {
  static final int RECORD_START = 0;
  private static final int VALUE_START = 1;
  private static final int AFTER_DELIMITER = 2;
  private static final int BARE = 3;
  private static final int QUOTED = 4;
  private static final int ESCAPED = 5;
  private static final int AFTER_QUOTE = 6;
  private static final int IN_MARK_1 = 7;
  private static final int IN_MARK_2 = 8;
  private static final int AFTER_MARK = 9;
  private static final int BARE_ESCAPED = 10;
  private static final int AFTER_ESCAPED_RETURN = 11;

  /**
   * State {@code COMMENT_START + n} has matched {@code n + 1} bytes of the comment prefix. The last
   * such state is inside a comment.
   */
  private static final int COMMENT_START = 12;

  /** The identity effect. An effect leaves unchanged every state beyond its length. */
  static final String NO_EFFECT = "";

  private final Dialect dialect;
  private final int delimiter;
  private final byte[] comment;
  private final List<String> effects = new ArrayList<>(List.of(NO_EFFECT));
  private final Map<String, Integer> numbers = new HashMap<>(Map.of(NO_EFFECT, 0));
  private final char[] next;

  QuoteAutomaton(Dialect dialect) {
    this.dialect = dialect;
    delimiter = dialect.delimiterBytes()[0] & 0xFF;
    comment = dialect.comment().getBytes(UTF_8);
    char[] states = new char[COMMENT_START + comment.length];
    String[] effectOfByte = new String[256];
    for (int value = 0; value < 256; value++) {
      for (int state = 0; state < states.length; state++) {
        states[state] = (char) step(state, value);
      }
      effectOfByte[value] = new String(states);
    }
    StringBuilder table = new StringBuilder();
    for (int number = 0; number < effects.size(); number++) {
      for (int value = 0; value < 256; value++) {
        boolean likeLast = value > 0 && effectOfByte[value].equals(effectOfByte[value - 1]);
        table.append(
            likeLast
                ? table.charAt(table.length() - 1)
                : numberOf(compose(effects.get(number), effectOfByte[value])));
      }
    }
    next = table.toString().toCharArray();
  }

  private char numberOf(String effect) {
    Integer known = numbers.putIfAbsent(effect, effects.size());
    if (known == null) {
      effects.add(effect);
    }
    return (char) (known == null ? effects.size() - 1 : known);
  }

  int step(int state, int value) {
    int matched = state >= COMMENT_START ? state - COMMENT_START + 1 : 0;
    if (comment.length == 0 || (matched == 0 && state != RECORD_START && state != AFTER_MARK)) {
      return stepInRecord(state, value);
    }
    if (matched == comment.length) {
      return value == '\n' || value == '\r' ? RECORD_START : state;
    }
    if (value == (comment[matched] & 0xFF)) {
      return COMMENT_START + matched;
    }
    int inRecord = RECORD_START;
    for (int i = 0; i < matched; i++) {
      inRecord = stepInRecord(inRecord, comment[i] & 0xFF);
    }
    return stepInRecord(inRecord, value);
  }

  private int stepInRecord(int state, int value) {
    if (state == ESCAPED) {
      return QUOTED;
    }
    if (state == QUOTED) {
      return value == dialect.quote() ? AFTER_QUOTE : value == dialect.escape() ? ESCAPED : QUOTED;
    }
    if (state == BARE_ESCAPED || (state == AFTER_ESCAPED_RETURN && value == '\n')) {
      return value == '\r' ? AFTER_ESCAPED_RETURN : BARE;
    }
    if (dialect.escapesEverywhere() && value == dialect.escape()) {
      return BARE_ESCAPED;
    }
    if (value == '\r' && dialect.rowEnd() != Dialect.RowEnd.LF_CRLF_OR_CR) {
      return BARE;
    }
    if (value == '\n' || value == '\r') {
      return RECORD_START;
    }
    if (value == delimiter || (value == '\t' && dialect.isWhitespace())) {
      return AFTER_DELIMITER;
    }
    if (value == ' ' && state == AFTER_DELIMITER && dialect.spaceAfter()) {
      return VALUE_START;
    }
    return switch (state) {
      case BARE, AFTER_ESCAPED_RETURN -> BARE;
      case IN_MARK_1 -> value == 0xBB ? IN_MARK_2 : BARE;
      case IN_MARK_2 -> value == 0xBF ? AFTER_MARK : BARE;
      case RECORD_START, AFTER_MARK -> value == 0xEF ? IN_MARK_1 : opening(value);
      default -> opening(value);
    };
  }

  private int opening(int value) {
    return value == dialect.quote() ? QUOTED : BARE;
  }

  /** Returns whether a byte occurs in UTF-8's byte-order mark. */
  static boolean isOfMark(byte value) {
    return value < 0 && (value == (byte) 0xEF || value == (byte) 0xBB || value == (byte) 0xBF);
  }

  /**
   * Returns the number of the effect that results from following effect {@code number} with these
   * bytes. Number 0 is {@link #NO_EFFECT}.
   */
  int follow(int number, byte[] bytes, int from, int to) {
    int effect = number;
    for (int at = from; at < to; at++) {
      effect = next[effect << 8 | (bytes[at] & 0xFF)];
    }
    return effect;
  }

  String effectOf(int number) {
    return effects.get(number);
  }

  static int stateAfter(String effect, int state) {
    return state < effect.length() ? effect.charAt(state) : state;
  }

  static String compose(String first, String second) {
    char[] both = new char[Math.max(first.length(), second.length())];
    for (int state = 0; state < both.length; state++) {
      both[state] = (char) stateAfter(second, stateAfter(first, state));
    }
    return new String(both);
  }
}
