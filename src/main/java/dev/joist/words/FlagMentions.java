package dev.joist.words;

import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Messages name an option by its flag. This renames those for someone who set the option in another
 * way, so that no code that writes a message needs to know how.
 */
public final class FlagMentions {
  private static final String FOR_ONE_INPUT = " (with left- or right- for one input)";

  /** What is quoted, and any further line, is the user's own text. */
  private static final Pattern TEXT_OR_FLAG =
      Pattern.compile(
          "\"(?:[^\"\\\\]++|\\\\.)*+\"|(?<= )'[^']*+'|(?s:\\n.*)"
              + "|(?<![^ (])--([a-z][a-z-]*+)(?!\\.?[\\w/])");

  private FlagMentions() {}

  /**
   * Returns the message with its flags renamed.
   *
   * @param names gives the new name of a flag without its dashes, or nothing to keep the flag
   */
  public static String rename(String message, Function<String, Optional<String>> names) {
    return TEXT_OR_FLAG
        .matcher(message.replace(FOR_ONE_INPUT, ""))
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    Optional.ofNullable(found.group(1)).flatMap(names).orElse(found.group())));
  }

  /** Renames a flag such as {@code left-skip}, given the new names of an input's options. */
  public static Optional<String> ofOneInput(String flag, Function<String, Optional<String>> names) {
    String[] parts = flag.split("-", 2);
    return parts.length == 2 && parts[0].matches("left|right")
        ? names.apply(parts[1]).map(name -> "the " + parts[0] + " input's " + name)
        : Optional.empty();
  }
}
