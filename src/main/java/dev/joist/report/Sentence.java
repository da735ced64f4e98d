package dev.joist.report;

import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A sentence for the page, cut around its keys and options. These are set as code, since a browser
 * would otherwise break them at their hyphens.
 */
record Sentence(List<Piece> pieces) {
  private static final Pattern KEY_OR_OPTION =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|(?<!\\S)--[a-z-]+(?: [1m]:[1m])?");

  /** Plain words, and then a key, an option or nothing. */
  record Piece(String words, String code) {}

  static Sentence of(String text) {
    String visible = Phrases.visible(text);
    List<Piece> pieces = new ArrayList<>();
    int from = 0;
    for (Matcher code = KEY_OR_OPTION.matcher(visible); code.find(); from = code.end()) {
      pieces.add(new Piece(visible.substring(from, code.start()), code.group()));
    }
    pieces.add(new Piece(visible.substring(from), ""));
    return new Sentence(pieces);
  }
}
