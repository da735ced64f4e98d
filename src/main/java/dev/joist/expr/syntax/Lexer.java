package dev.joist.expr.syntax;

import dev.joist.job.InvalidJobException;
import dev.joist.words.Phrases;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts an expression into tokens, one at a time. */
final class Lexer {
  private static final List<String> SYMBOLS =
      List.of(
          "<>", "!=", "<=", ">=", "==", "||", "::", "=", "<", ">", "+", "-", "*", "/", "%", "(",
          ")", ",", ".");
  private static final Pattern NUMBER =
      Pattern.compile("(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  private final String option;
  private final String text;
  private int at;

  enum Kind {
    WORD,
    QUOTED_NAME,
    TEXT,
    NUMBER,
    SYMBOL,
    END
  }

  /** A token, less any quotes, and the index at which it begins. */
  record Token(Kind kind, String text, int at) {
    /** Returns whether it is this symbol, or this word in any case. */
    boolean is(String spelling) {
      return (kind == Kind.WORD || kind == Kind.SYMBOL) && lowerCase().equals(spelling);
    }

    String lowerCase() {
      return text.toLowerCase(Locale.ROOT);
    }
  }

  Lexer(String option, String text) {
    this.option = option;
    this.text = text;
  }

  InvalidJobException error(int index, String problem) {
    return Formula.error(option, text, index, problem);
  }

  Token next() {
    while (at < text.length()
        && (Character.isWhitespace(text.charAt(at)) || Character.isSpaceChar(text.charAt(at)))) {
      at++;
    }
    if (at == text.length()) {
      return new Token(Kind.END, "", at);
    }
    int first = text.codePointAt(at);
    if (first == '\'' || first == '"') {
      return quoted((char) first);
    }
    if (first == '_' || Character.isUnicodeIdentifierStart(first)) {
      return take(Kind.WORD, wordEnd(at));
    }
    Matcher number = NUMBER.matcher(text).region(at, text.length());
    return number.lookingAt() ? number(number.end()) : symbol(first);
  }

  private int wordEnd(int from) {
    int end = from;
    while (end < text.length() && Character.isUnicodeIdentifierPart(text.codePointAt(end))) {
      end = text.offsetByCodePoints(end, 1);
    }
    return end;
  }

  private Token take(Kind kind, int end) {
    Token token = new Token(kind, text.substring(at, end), at);
    at = end;
    return token;
  }

  private Token number(int end) {
    if (DATE.matcher(text).region(at, text.length()).lookingAt()) {
      throw error(
          at, "a date needs single quotes, as in '2026-03-01'. Without them it is a subtraction");
    }
    if (wordEnd(end) > end) {
      throw error(at, "a name that begins with a digit needs \"double quotes\"");
    }
    return take(Kind.NUMBER, end);
  }

  private Token symbol(int first) {
    if (text.startsWith("--", at)) {
      throw error(at, "SQL would begin a comment here. To subtract a negative number, write - -");
    }
    for (String symbol : SYMBOLS) {
      if (text.startsWith(symbol, at)) {
        return take(Kind.SYMBOL, at + symbol.length());
      }
    }
    throw error(
        at,
        Phrases.quoted(Character.toString(first))
            + " has no meaning here. "
            + (first == '&' || first == '|' || first == '!'
                ? "Write and, or and not as words"
                : "Put a name in \"double quotes\", and text in 'single quotes'"));
  }

  private Token quoted(char quote) {
    int start = at;
    StringBuilder content = new StringBuilder();
    while (true) {
      int close = text.indexOf(quote, at + 1);
      if (close < 0) {
        throw error(start, "this quote is never closed. Inside quotes, write a quote twice");
      }
      content.append(text, at + 1, close);
      at = close + 1;
      if (at == text.length() || text.charAt(at) != quote) {
        return new Token(quote == '"' ? Kind.QUOTED_NAME : Kind.TEXT, content.toString(), start);
      }
      content.append(quote);
    }
  }
}
