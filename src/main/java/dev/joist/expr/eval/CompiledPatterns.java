package dev.joist.expr.eval;

import dev.joist.expr.value.ValueFault;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gives each row its compiled pattern. A pattern is compiled again only when it differs from that
 * of the row before.
 */
final class CompiledPatterns<P> implements IntFunction<P> {
  private final Term pattern;
  private final Term options;
  private final BiFunction<String, String, P> compiler;
  private String lastPattern = "";
  private String lastOptions = "";
  private @Nullable P last;

  private CompiledPatterns(Term pattern, Term options, BiFunction<String, String, P> compiler) {
    this.pattern = pattern;
    this.options = options;
    this.compiler = compiler;
  }

  /** Compiles a constant pattern at once, so that a wrong one is refused before any row is read. */
  static <P> IntFunction<P> of(Term pattern, Term options, BiFunction<String, String, P> compiler) {
    CompiledPatterns<P> patterns = new CompiledPatterns<>(pattern, options, compiler);
    if (!(pattern instanceof Constant text && options instanceof Constant flags)
        || text.isNull()
        || flags.isNull()) {
      return patterns;
    }
    try {
      P only = patterns.apply(0);
      return row -> only;
    } catch (ValueFault malformed) {
      throw pattern.site.error(malformed.reason(null));
    }
  }

  @Override
  public P apply(int row) {
    String text = pattern.texts().string(row);
    String flags = options.texts().string(row);
    if (last == null || !text.equals(lastPattern) || !flags.equals(lastOptions)) {
      last = compiler.apply(text, flags);
      lastPattern = text;
      lastOptions = flags;
    }
    return last;
  }
}
