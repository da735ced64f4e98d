package dev.joist.expr.syntax;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One node of an expression's tree. */
public sealed interface Expr extends Serializable {
  /** Returns where it stands in the text of its {@link Formula}. */
  int at();

  default List<Expr> arguments() {
    return List.of();
  }

  /** Returns this tree with each name replaced. */
  default Expr resolve(Function<Name, Expr> scope) {
    return this;
  }

  /** Returns this node and all below it. */
  default Stream<Expr> nodes() {
    List<Expr> all = new ArrayList<>(List.of(this));
    for (int next = 0; next < all.size(); next++) {
      all.addAll(all.get(next).arguments());
    }
    return all.stream();
  }

  default List<Name> names() {
    return nodes().filter(Name.class::isInstance).map(Name.class::cast).toList();
  }

  /** A column as the user spelled it, in the parts that dots separate. */
  record Name(List<String> parts, int at) implements Expr {
    public String text() {
      return String.join(".", parts);
    }

    /** Returns what follows the first dot. */
    public String unqualified() {
      return String.join(".", parts.subList(1, parts.size()));
    }

    @Override
    public Expr resolve(Function<Name, Expr> scope) {
      return scope.apply(this);
    }
  }

  /** A name that has been resolved to the program's operand of this number. */
  record Operand(int number, int at) implements Expr {}

  /** A name that has been resolved to the program's computed column of this number. */
  record Computed(int number, int at) implements Expr {}

  /** A constant, as it is written, less any quotes. */
  record Literal(Kind kind, String text, int at) implements Expr {
    /** How a constant is written. */
    public enum Kind {
      NULL,
      BOOLEAN,
      NUMBER,
      TEXT,
      DATE,
      TIME,
      TIMESTAMP,
      INTERVAL
    }
  }

  /** A function, or an operator under its symbol or its words, such as {@code is null}. */
  record Call(String function, List<Expr> arguments, int at) implements Expr {
    /**
     * The text of a column, empty for a null, before any option has read it. No user can call it.
     */
    public static final String AS_WRITTEN = "as written";

    /**
     * Whether the second argument lies between the others, with text compared by its bytes. No user
     * can call it.
     */
    public static final String WITHIN = "within bounds";

    /** The bytes by which a value sorts, with text read as what it spells. No user can call it. */
    public static final String SORT_KEY = "sort key";

    /** Likewise, with text compared by its bytes. */
    public static final String SORT_KEY_AS_TEXT = "sort key as text";

    public static Call of(String function, int at, Expr... arguments) {
      return new Call(function, List.of(arguments), at);
    }

    @Override
    public Expr resolve(Function<Name, Expr> scope) {
      List<Expr> resolved = new ArrayList<>();
      for (Expr argument : arguments) {
        resolved.add(argument.resolve(scope));
      }
      return new Call(function, List.copyOf(resolved), at);
    }
  }

  /**
   * A conversion.
   *
   * @param exact whether a value that the type cannot hold is bad, where SQL would round it
   */
  record Cast(Expr value, DeclaredType type, boolean exact, int at) implements Expr {
    @Override
    public List<Expr> arguments() {
      return List.of(value);
    }

    @Override
    public Expr resolve(Function<Name, Expr> scope) {
      return new Cast(value.resolve(scope), type, exact, at);
    }
  }
}
