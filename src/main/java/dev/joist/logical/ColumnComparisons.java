package dev.joist.logical;

import dev.joist.equality.SameAsKeys;
import dev.joist.equality.SameJson;
import dev.joist.equality.SameValue;
import dev.joist.equality.Tolerance;
import dev.joist.equality.TypedSpelling;
import dev.joist.expr.value.Type;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.fingerprint.RowContent;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.KeyVariants;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.reconcile.DiffRule;
import dev.joist.kernel.reconcile.Equality;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import dev.joist.table.ColumnNames;
import dev.joist.table.Trait;
import dev.joist.words.Phrases;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides how a diff compares each of its columns, and refuses an option that a column cannot take.
 */
final class ColumnComparisons {
  private final Step step;
  private final JoinSides sides;
  private final List<KeyRule.Conventions> conventions;
  private final Set<SharedColumn> keys;
  private final Map<SharedColumn, Tolerance> ownTolerances = new HashMap<>();
  private final List<Tolerance> generalTolerances;
  private final Map<SharedColumn, Set<Normalization>> normalize = new HashMap<>();

  /** The comparisons of columns that match as keys, and of the others. */
  ColumnComparisons(
      Step step,
      JoinSides sides,
      List<KeyRule.Conventions> conventions,
      List<SharedColumn> keys,
      List<SharedColumn> others) {
    this.step = step;
    this.sides = sides;
    this.conventions = conventions;
    this.keys = Set.copyOf(keys);
    List<String> names = SharedColumn.names(others);
    step.tolerances()
        .forEach(
            (name, text) -> {
              SharedColumn column =
                  others.get(ColumnNames.find(names, name, "The part that is compared"));
              ownTolerances.put(column, checked(Tolerance.parse(text), column));
            });
    generalTolerances = step.generalTolerances().stream().map(Tolerance::parse).toList();
    if (generalTolerances.stream().map(Tolerance::isForTimes).distinct().count()
        < generalTolerances.stream().distinct().count()) {
      throw new InvalidJobException(
          "--tolerance with no name takes one value for numbers and one for times. Drop the others, or name their columns.");
    }
    step.columnNormalize()
        .forEach(
            (name, asked) -> {
              if (ColumnNames.candidates(SharedColumn.names(keys), name).isEmpty()) {
                SharedColumn column =
                    others.get(
                        ColumnNames.find(
                            names, name, "For --normalize, the part that is compared"));
                TypedColumns.checkNormalize(
                    asked, named(column, Side.LEFT), named(column, Side.RIGHT), step);
                normalize.merge(column, asked, KeyVariants::union);
              }
            });
  }

  private static TypedColumns.Named named(SharedColumn column, Side side) {
    return new TypedColumns.Named(column.name(), column.side(side).type(), false);
  }

  private Tolerance checked(Tolerance tolerance, SharedColumn column) {
    for (Side side : Side.values()) {
      ColumnType type = column.side(side).type();
      if (!suits(tolerance, type)) {
        throw new InvalidJobException(
            "--tolerance is for %s here, but the column %s is %s. %s"
                .formatted(
                    tolerance.isForTimes() ? "times" : "amounts",
                    Phrases.quoted(column.name()),
                    type.describe(),
                    Type.ofColumn(type).isTime()
                        ? "Give it a unit, as in 2s."
                        : type.isNumber()
                            ? "Leave out the unit."
                            : "Name a column of numbers, times or text."));
      }
      // The key of a full join has values of two inputs, and a compared value does not say whose.
      if (!type.isNumber()
          && scansOf(column, side).map(scan -> scan.input().decimalComma()).distinct().count()
              > 1) {
        throw new InvalidJobException(
            "The column %s has numbers with a decimal comma and numbers with a decimal point, so --tolerance cannot read it. Save the inputs of the earlier join with the same decimal mark."
                .formatted(Phrases.quoted(column.name())));
      }
    }
    return tolerance;
  }

  private static boolean suits(Tolerance tolerance, ColumnType type) {
    return Sums.mayBeText(type)
        || type == ColumnType.Simple.NULL
        || (tolerance.isForTimes() ? Type.ofColumn(type).isTime() : type.isNumber());
  }

  private Stream<ScanNode> scansOf(SharedColumn column, Side side) {
    return sides.side(side).scansOf(column.side(side)).stream();
  }

  /** Returns whether either side has a column from an input that cannot tell null from empty. */
  boolean nullIsEmpty(SharedColumn column) {
    return Stream.of(Side.values())
        .flatMap(side -> scansOf(column, side))
        .anyMatch(scan -> scan.source().lacksNulls());
  }

  DiffRule.Compared rule(SharedColumn column, String name) {
    return new DiffRule.Compared(name, equality(column, name), nullIsEmpty(column), isJson(column));
  }

  private Equality equality(SharedColumn column, String name) {
    SameValue.Operand before = operand(column, Side.LEFT);
    SameValue.Operand after = operand(column, Side.RIGHT);
    if (keys.contains(column)) {
      return new SameAsKeys(
          before.conventions().decimalComma(), after.conventions().decimalComma());
    }
    Side typed = typedSide(column);
    if (isJson(column) || (typed == null && isNested(column))) {
      return new SameJson(!isJson(column));
    }
    return new SameValue(
        name,
        before,
        after,
        typed,
        normalize.getOrDefault(column, Set.of()),
        tolerances(column),
        step.timeZone());
  }

  private List<Tolerance> tolerances(SharedColumn column) {
    Tolerance own = ownTolerances.get(column);
    return own != null
        ? List.of(own)
        : generalTolerances.stream()
            .filter(tolerance -> column.bothAre(type -> suits(tolerance, type)))
            .toList();
  }

  private SameValue.Operand operand(SharedColumn column, Side side) {
    int origin = origin(column, side);
    return new SameValue.Operand(
        column.side(side).type(),
        origin == Fields.NULL ? KeyRule.Conventions.NONE : conventions.get(origin));
  }

  /** Returns the {@link Fields#origin} by whose conventions a side's values are read. */
  int origin(SharedColumn column, Side side) {
    return scansOf(column, side)
        .max(Comparator.comparing(scan -> scan.input().decimalComma()))
        .map(scan -> KeyRule.origin(conventions, scan.number(), column.side(side).type()))
        .orElse(Fields.NULL);
  }

  /** Returns the side whose type the other's text is read as, if there is one. */
  private static @Nullable Side typedSide(SharedColumn column) {
    return Stream.of(Side.values())
        .filter(side -> TypedSpelling.isTyped(column.side(side).type()))
        .filter(
            side ->
                column.side(side.other()).type() == ColumnType.Simple.TEXT
                    || column.side(side.other()).type() == ColumnType.Simple.ENUM)
        .findFirst()
        .orElse(null);
  }

  private boolean isNested(SharedColumn column) {
    return !ownTolerances.containsKey(column)
        && column.anyIs(type -> type.isNested() || type == ColumnType.Simple.JSON_TEXT);
  }

  /** Returns whether it is compared as JSON, in which a string is no number. */
  private boolean isJson(SharedColumn column) {
    return !keys.contains(column)
        && tolerances(column).isEmpty()
        && !normalize.containsKey(column)
        && column.anyIs(
            type -> type == ColumnType.Simple.JSON || type == ColumnType.Simple.JSON_SCALAR)
        && keepsKinds(column, Side.LEFT)
        && keepsKinds(column, Side.RIGHT);
  }

  /**
   * Returns whether a side still knows which values are strings. Outside JSON, a text column may
   * hold numbers and strings alike.
   */
  private boolean keepsKinds(SharedColumn column, Side side) {
    return !column.side(side).type().isText()
        || scansOf(column, side)
            .flatMap(scan -> scan.source().parts().stream())
            .allMatch(part -> part.has(Trait.KEEPS_JSON_KINDS));
  }

  /** Returns what a side's fingerprints take of a column. */
  RowContent.Column content(SharedColumn column, Side side) {
    ColumnType type = column.side(side).type();
    boolean ofOneType = type.equals(column.side(side.other()).type());
    Side typed = keys.contains(column) || isJson(column) ? null : typedSide(column);
    TypedSpelling spelling =
        typed == null ? null : new TypedSpelling(column.side(typed).type(), step.timeZone());
    boolean respells =
        spelling != null && spelling.variesByWriter() && (side != typed || !spelling.isOwnText());
    return new RowContent.Column(
        column.side(side).index(),
        ofOneType ? ValueForm.of(ValueForm.Style.TYPED, type) : form(column, side),
        nullIsEmpty(column),
        respells ? spelling : null,
        side == typed ? KeyRule.Conventions.NONE : operand(column, side).conventions());
  }

  /** Returns the cell that refuses a side's times whose instant is in doubt, if it needs one. */
  Optional<RowLayout.Cell> check(SharedColumn column, Side side) {
    return ZoneChecks.repeatedHour(
        column.side(side),
        column.side(side.other()).type(),
        operand(column, side).conventions(),
        step.timeZone());
  }

  /** Returns the form in which a side's values are compared. */
  ValueForm form(SharedColumn column, Side side) {
    ColumnType type = column.side(side).type();
    if (isJson(column)) {
      return ValueForm.of(ValueForm.Style.JSON, type);
    }
    return keys.contains(column) || isNested(column) || column.anyIs(Sums::mayBeText)
        ? ValueForm.of(ValueForm.Style.TEXT, type)
        : KeyForms.ofValue(column.name(), type, column.side(side.other()).type(), step);
  }
}
