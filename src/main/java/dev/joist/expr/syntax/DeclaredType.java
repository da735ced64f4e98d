package dev.joist.expr.syntax;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A type that {@code --type} or {@code cast} names.
 *
 * @param precision the digits of a decimal, or 0 if each value keeps its own
 */
public record DeclaredType(Name name, int precision, int scale) implements Serializable {
  public static final int MAX_PRECISION = 38;

  static final String CHOICES =
      "text, integer, decimal(p,s), float, boolean, date, time, timestamp, instant, epoch-s and epoch-ms";

  /** The types, each with the words that SQL has for it. */
  public enum Name {
    TEXT("text varchar string"),
    INTEGER("integer int bigint"),
    DECIMAL("decimal numeric"),
    FLOAT("float double"),
    BOOLEAN("boolean bool"),
    DATE("date"),
    TIME("time"),
    TIMESTAMP("timestamp"),
    INSTANT("instant timestamptz"),
    EPOCH_SECONDS("epoch-s"),
    EPOCH_MILLISECONDS("epoch-ms");

    private final String words;

    Name(String words) {
      this.words = words;
    }

    static Optional<Name> of(String word) {
      return Stream.of(values())
          .filter(name -> List.of(name.words.split(" ")).contains(word))
          .findFirst();
    }
  }

  public static DeclaredType of(Name name) {
    return new DeclaredType(name, 0, 0);
  }

  public String describe() {
    return name.words.split(" ", -1)[0]
        + (precision == 0 ? "" : "(" + precision + "," + scale + ")");
  }
}
