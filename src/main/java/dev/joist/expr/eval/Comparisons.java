package dev.joist.expr.eval;

import dev.joist.expr.syntax.Expr;
import dev.joist.expr.value.BooleanValues;
import dev.joist.expr.value.NumberValues;
import dev.joist.expr.value.SortKey;
import dev.joist.expr.value.TextOrder;
import dev.joist.expr.value.TextValues;
import dev.joist.expr.value.Type;
import dev.joist.expr.value.Type.Kind;
import dev.joist.expr.value.ValueFault;
import dev.joist.expr.value.ValueVector;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.kernel.row.Fields;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Sets two values against each other, each read as the other's type needs. */
final class Comparisons {
  /** A shorter list is quicker to go through than to hash. */
  private static final int MIN_HASHED_TEXTS = 8;

  private Comparisons() {}

  /** How two values are compared, besides their types. */
  private enum Use {
    EQUALITY,
    ORDER,
    UPPER_BOUND
  }

  /** Two terms of one family, and the sign of their difference in a row. */
  private record Ordering(Term one, Term other, IntUnaryOperator sign) {}

  static Term compare(Site site, String operator, Term one, Term other) {
    Use use =
        operator.equals("=") || operator.equals("<>")
            ? Use.EQUALITY
            : operator.equals("<=") ? Use.UPPER_BOUND : Use.ORDER;
    return test(site, operator, ordering(site, one, other, use));
  }

  private static Term test(Site site, String operator, Ordering ordering) {
    // One bit for each sign, since a branch on it would be hard to predict.
    long holds =
        (operator.contains("<") ? 1 : 0)
            | (operator.contains("=") ? 2 : 0)
            | (operator.contains(">") ? 4 : 0);
    IntUnaryOperator signs = ordering.sign();
    ValueVector one = ordering.one().values;
    ValueVector other = ordering.other().values;
    return site.strict(
        Type.BOOLEAN,
        (out, rows) ->
            one instanceof NumberValues a && other instanceof NumberValues b
                ? a.compareSmall(rows, b, holds, (BooleanValues) out)
                : rows,
        out ->
            row ->
                ((BooleanValues) out)
                    .setAll(
                        1L << row, holds >>> (1 + Integer.signum(signs.applyAsInt(row))) << row),
        ordering.one(),
        ordering.other());
  }

  private static Ordering ordering(Site site, Term one, Term other, Use use) {
    Type type =
        (one.type.isOpen() || other.type.is(Kind.FLOAT) || other.type.is(Kind.INTERVAL))
            ? other.type
            : one.type;
    if (type.isOpen()) {
      return ofTexts(site, Coercions.toText(one), Coercions.toText(other), use);
    }
    if (type.isExact()) {
      Term a = Coercions.toComparedNumber(one);
      Term b = Coercions.toComparedNumber(other);
      return new Ordering(a, b, row -> a.numbers().compare(row, b.numbers()));
    }
    if (type.isTime()) {
      Term a = Coercions.toTime(one);
      Term b = Coercions.toTime(other);
      checkTimes(site, knownType(a), knownType(b));
      return new Ordering(
          a, b, row -> a.times().compare(row, b.times(), use == Use.UPPER_BOUND, site.zone()));
    }
    UnaryOperator<Term> coercion =
        type.is(Kind.FLOAT)
            ? Coercions::toFloat
            : type.is(Kind.BOOLEAN) ? Coercions::toBoolean : Coercions::toInterval;
    Term a = coercion.apply(one);
    Term b = coercion.apply(other);
    return new Ordering(
        a,
        b,
        type.is(Kind.FLOAT)
            ? row -> a.floats().compare(row, b.floats())
            : type.is(Kind.BOOLEAN)
                ? row -> Boolean.compare(a.booleans().get(row), b.booleans().get(row))
                : row ->
                    a.intervals().get(row).length().compareTo(b.intervals().get(row).length()));
  }

  /** A literal that was read as a time shows which kind it is. */
  private static Type knownType(Term time) {
    if (!(time instanceof Constant constant) || constant.isNull() || time.times().isInfinite(0)) {
      return time.type;
    }
    ValueKind kind = time.times().kind(0);
    return kind == ValueKind.INSTANT
        ? Type.INSTANT
        : kind == ValueKind.TIME_OF_DAY ? Type.TIME : Type.TIMESTAMP;
  }

  /** Refuses two types of time that cannot meet. */
  static void checkTimes(Site site, Type one, Type other) {
    if (one.is(Kind.ANY_TIME) || other.is(Kind.ANY_TIME)) {
      return;
    }
    if (one.is(Kind.TIME) != other.is(Kind.TIME)) {
      throw site.error(
          "a time of day meets a date here. Take the time alone with cast(... as time)");
    }
    if (one.is(Kind.INSTANT) != other.is(Kind.INSTANT) && site.zone() == null) {
      throw site.error(
          "an instant meets a date or time with no zone here. Say where its clocks were with --time-zone, such as UTC or Europe/Paris");
    }
  }

  private static Ordering ofTexts(Site site, Term one, Term other, Use use) {
    TextValues a = one.texts();
    TextValues b = other.texts();
    if (use == Use.EQUALITY) {
      return new Ordering(one, other, row -> a.isSame(row, b) ? 0 : 1);
    }
    TextOrder order = new TextOrder(site.batch().reader, site.zone(), one::columnName);
    Set<TextOrder.Meaning> literals = EnumSet.noneOf(TextOrder.Meaning.class);
    for (Term term : List.of(one, other)) {
      if (term instanceof Constant literal && !literal.isNull()) {
        literals.add(meaningOf(literal, order));
      }
    }
    if (literals.contains(TextOrder.Meaning.TEXT) || literals.size() > 1) {
      return new Ordering(one, other, row -> a.compare(row, b));
    }
    if (literals.contains(TextOrder.Meaning.TIME)) {
      return ordering(site, Coercions.toTime(one), other, use);
    }
    if (literals.contains(TextOrder.Meaning.NUMBER)) {
      return ordering(site, Coercions.toComparedNumber(one), other, use);
    }
    return new Ordering(one, other, row -> order.compare(row, a, b, use == Use.UPPER_BOUND));
  }

  private static TextOrder.Meaning meaningOf(Constant literal, TextOrder order) {
    try {
      return order.meaningOf(literal.texts(), 0);
    } catch (ValueFault unreadable) {
      throw literal.site.error(
          unreadable.reason(null)
              + (unreadable.advice().isEmpty() ? "" : ". Use " + unreadable.advice()));
    }
  }

  static Term between(Site site, List<Term> terms) {
    return Logic.and(
        site,
        List.of(
            compare(site, ">=", terms.get(0), terms.get(1)),
            compare(site, "<=", terms.get(0), terms.get(2))));
  }

  /** See {@link Expr.Call#WITHIN}. */
  static Term within(Site site, List<Term> terms) {
    List<Term> tests = new ArrayList<>();
    for (int lower = 0; lower < 2; lower++) {
      Term one = terms.get(lower);
      Term other = terms.get(lower + 1);
      tests.add(
          test(
              site,
              "<=",
              one.type.isOpen() && other.type.isOpen()
                  ? new Ordering(one, other, row -> one.texts().compare(row, other.texts()))
                  : ordering(site, one, other, Use.ORDER)));
    }
    return Logic.and(site, tests);
  }

  /** See {@link Expr.Call#SORT_KEY}. */
  static Term sortKey(Site site, Term value, boolean readsText) {
    Batch batch = site.batch();
    TextOrder order = new TextOrder(batch.reader, site.zone(), value::columnName);
    return site.text(
        out ->
            row -> {
              int start = batch.texts.size();
              if (!readsText || !value.type.isOpen()) {
                SortKey.write(value.values, row, batch.texts);
              } else if (!order.writeKey(value.texts(), row, batch.texts)) {
                out.addNulls(1L << row);
              }
              batch.setText(out, row, start, Fields.NULL);
            },
        value);
  }

  static Term isDistinct(Site site, List<Term> terms) {
    Ordering ordering = ordering(site, terms.get(0), terms.get(1), Use.EQUALITY);
    return Choices.coalesce(
        site,
        List.of(
            test(site, "<>", ordering),
            compare(
                site,
                "<>",
                Logic.isNull(site, ordering.one()),
                Logic.isNull(site, ordering.other()))));
  }

  static Term isAmong(Site site, List<Term> terms) {
    Term value = terms.get(0);
    List<Term> items = terms.subList(1, terms.size());
    if (value.type.is(Kind.TEXT)
        && items.size() >= MIN_HASHED_TEXTS
        && items.stream()
            .allMatch(
                item ->
                    item instanceof Constant text && item.type.is(Kind.TEXT) && !text.isNull())) {
      Set<String> texts =
          items.stream().map(item -> item.texts().string(0)).collect(Collectors.toSet());
      return site.test(row -> texts.contains(value.texts().string(row)), value);
    }
    return Logic.or(site, items.stream().map(item -> compare(site, "=", value, item)).toList());
  }
}
