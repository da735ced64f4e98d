package dev.joist.source.database.spool;

import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.Widening;
import dev.joist.kernel.value.Casts;
import dev.joist.kernel.value.Conversion;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One column of a {@link Spool}.
 *
 * @param held the type in which the files hold its values, other than misfits
 * @param type the type in which they are read, which holds them all
 * @param misfit the text of a value that its declared type does not hold, if there is one
 */
public record SpooledColumn(ColumnType held, ColumnType type, @Nullable String misfit)
    implements Serializable {
  SpooledColumn plus(SpooledColumn later) {
    String first = misfit == null ? later.misfit : misfit;
    return new SpooledColumn(
        held,
        first == null ? Widening.common(type, later.type).orElseThrow() : ColumnType.Simple.TEXT,
        first);
  }

  /** Returns what makes a value of its type from one that is held. */
  Conversion conversion() {
    if (held != ColumnType.Simple.TEXT || type == held) {
      return Casts.of(held, type);
    }
    ValueParser parser = ValueParser.of(type, false);
    return (bytes, from, to, out) -> {
      if (!parser.parse(bytes, from, to, out)) {
        throw new IllegalStateException(
            "A value is not " + type.describe() + ", as its column was found to be");
      }
    };
  }
}
