package dev.joist.expr.eval;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.joist.expr.value.ValueFault;
import dev.joist.kernel.key.MeteredText;
import java.util.List;
import java.util.function.IntFunction;

/** The functions of RE2's patterns, which match in linear time. */
final class RegexFunctions {
  private RegexFunctions() {}

  private static Term options(Site site, List<Term> terms, int place) {
    return place < terms.size() ? Coercions.toText(terms.get(place)) : Constant.ofText(site, "");
  }

  private static Pattern compile(String pattern, String options) {
    if (!options.matches("[gis]*")) {
      throw new ValueFault(
          options,
          "has other options than g for all matches, i for any case, and s for a dot that takes line breaks",
          "");
    }
    try {
      return Pattern.compile(
          pattern,
          (options.contains("i") ? Pattern.CASE_INSENSITIVE : 0)
              | (options.contains("s") ? Pattern.DOTALL : 0));
    } catch (PatternSyntaxException malformed) {
      throw new ValueFault(
          pattern,
          "is no pattern: "
              + malformed.getDescription()
              + ". Patterns are RE2's, with no back-references or look-arounds",
          "");
    }
  }

  static Term matches(Site site, List<Term> terms) {
    Term text = Coercions.toText(terms.get(0));
    Term pattern = Coercions.toText(terms.get(1));
    Term options = options(site, terms, 2);
    IntFunction<Pattern> patterns = CompiledPatterns.of(pattern, options, RegexFunctions::compile);
    return site.test(
        row -> patterns.apply(row).matcher(text.texts().string(row)).find(),
        text,
        pattern,
        options);
  }

  static Term extract(Site site, List<Term> terms) {
    Term text = Coercions.toText(terms.get(0));
    Term pattern = Coercions.toText(terms.get(1));
    Term group = terms.size() == 2 ? Constant.ofNumber(site, "0") : Coercions.toWhole(terms.get(2));
    IntFunction<Pattern> patterns =
        CompiledPatterns.of(pattern, Constant.ofText(site, ""), RegexFunctions::compile);
    return site.string(
        row -> {
          Matcher matcher = patterns.apply(row).matcher(text.texts().string(row));
          int number = checked(group.numbers().wholeNumber(row), matcher);
          return matcher.find() ? requireNonNullElse(matcher.group(number), "") : "";
        },
        text,
        pattern,
        group);
  }

  private static int checked(long group, Matcher matcher) {
    if (group < 0 || group > matcher.groupCount()) {
      throw new ValueFault(null, "the pattern has no group " + group, "");
    }
    return (int) group;
  }

  static Term replace(Site site, List<Term> terms) {
    Term text = Coercions.toText(terms.get(0));
    Term pattern = Coercions.toText(terms.get(1));
    Term replacement = Coercions.toText(terms.get(2));
    Term options = options(site, terms, 3);
    IntFunction<Pattern> patterns = CompiledPatterns.of(pattern, options, RegexFunctions::compile);
    return site.replaced(
        row -> {
          String value = text.texts().string(row);
          try {
            return replace(
                value,
                patterns.apply(row),
                replacement.texts().string(row),
                options.texts().string(row).contains("g"));
          } catch (MeteredText.TooSlowException quadratic) {
            throw new ValueFault(
                value,
                "makes the pattern read it again for each match",
                "a pattern whose alternatives begin differently");
          }
        },
        text,
        pattern,
        replacement,
        options);
  }

  private static String replace(String value, Pattern pattern, String replacement, boolean all) {
    Matcher matcher = pattern.matcher(MeteredText.of(value, pattern.pattern()));
    StringBuilder result = new StringBuilder();
    int copied = 0;
    int from = 0;
    boolean first = true;
    while ((first || all) && from <= value.length() && matcher.find(from)) {
      // As in RE2, an empty match just after another is none.
      if (first || matcher.end() > copied) {
        result.append(value, copied, matcher.start());
        expand(replacement, matcher, result);
        copied = matcher.end();
      }
      first = false;
      from =
          matcher.end() > matcher.start()
              ? matcher.end()
              : matcher.end()
                  + (matcher.end() < value.length()
                      ? Character.charCount(value.codePointAt(matcher.end()))
                      : 1);
    }
    return result.append(value, copied, value.length()).toString();
  }

  /** Adds a replacement, in which a backslash and a digit stand for a group. */
  private static void expand(String replacement, Matcher match, StringBuilder out) {
    for (int at = 0; at < replacement.length(); at++) {
      char next =
          at + 1 < replacement.length() && replacement.charAt(at) == '\\'
              ? replacement.charAt(at + 1)
              : ' ';
      if (next >= '0' && next <= '9') {
        out.append(requireNonNullElse(match.group(checked(next - '0', match)), ""));
      } else {
        out.append(replacement.charAt(at));
      }
      at += next == '\\' || (next >= '0' && next <= '9') ? 1 : 0;
      Batch.checkLength(out.length());
    }
  }
}
