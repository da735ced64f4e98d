package dev.joist.expr.eval;

import dev.joist.expr.value.ValueFault;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A pattern of {@code like}. A match goes back only to its last {@code %}, so for one pattern it
 * takes time in step with the text.
 */
final class LikePattern {
  private static final int ANY_RUN = -1;
  private static final int ANY_ONE = -2;

  private final int[] points;

  private LikePattern(String pattern, String escape, IntUnaryOperator folding) {
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw new ValueFault(escape, "is more than the one character that an escape may be", "");
    }
    IntStream.Builder parsed = IntStream.builder();
    for (PrimitiveIterator.OfInt all = pattern.codePoints().iterator(); all.hasNext(); ) {
      int point = all.nextInt();
      boolean escapes = !escape.isEmpty() && point == escape.codePointAt(0);
      if (escapes && !all.hasNext()) {
        throw new ValueFault(pattern, "ends in its escape", "");
      }
      parsed.add(
          escapes
              ? folding.applyAsInt(all.nextInt())
              : point == '%' ? ANY_RUN : point == '_' ? ANY_ONE : folding.applyAsInt(point));
    }
    points = parsed.build().toArray();
  }

  static Term test(Site site, List<Term> terms, boolean ignoresCase) {
    Term text = Coercions.toText(terms.get(0));
    Term pattern = Coercions.toText(terms.get(1));
    Term escape = terms.size() == 2 ? Constant.ofText(site, "") : Coercions.toText(terms.get(2));
    IntUnaryOperator folding = ignoresCase ? Character::toLowerCase : IntUnaryOperator.identity();
    IntFunction<LikePattern> patterns =
        CompiledPatterns.of(
            pattern, escape, (spelled, mark) -> new LikePattern(spelled, mark, folding));
    return site.test(
        row -> {
          String value = text.texts().string(row);
          return patterns
              .apply(row)
              .matches(ignoresCase ? TextFunctions.mapped(value, folding) : value);
        },
        text,
        pattern,
        escape);
  }

  private boolean matches(String text) {
    int next = 0;
    int afterRun = -1;
    int runEnd = 0;
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      if (next < points.length && points[next] == ANY_RUN) {
        afterRun = ++next;
        runEnd = at;
      } else if (next < points.length && (points[next] == point || points[next] == ANY_ONE)) {
        next++;
        at += Character.charCount(point);
      } else if (afterRun < 0) {
        return false;
      } else {
        next = afterRun;
        runEnd += Character.charCount(text.codePointAt(runEnd));
        at = runEnd;
      }
    }
    while (next < points.length && points[next] == ANY_RUN) {
      next++;
    }
    return next == points.length;
  }
}
