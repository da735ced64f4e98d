package dev.joist.logical;

import static java.util.Objects.requireNonNull;

import dev.joist.job.BadDataException;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.key.AmountEncoder;
import dev.joist.kernel.key.Currencies;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import dev.joist.table.ColumnNames;
import dev.joist.table.TableSchema;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The columns that one join adds up. A bare name that only one side has is added up there. */
public final class Sums {
  private final Map<Side, Map<String, RowLayout.Cell>> cells =
      Map.of(Side.LEFT, new LinkedHashMap<>(), Side.RIGHT, new LinkedHashMap<>());
  private final Map<String, String> counterparts = new LinkedHashMap<>();
  private final JoinSides sides;
  private final boolean areAsked;

  /**
   * Finds them in the schema of each side.
   *
   * @param areAsked whether the job named them. Otherwise they are left out where they would mix
   *     currencies.
   */
  Sums(
      List<String> columns,
      boolean areAsked,
      JoinSides sides,
      List<KeyRule.Conventions> conventions) {
    this.sides = sides;
    this.areAsked = areAsked;
    for (String given : columns) {
      String[] names = given.split("=", -1);
      if (names.length > 2 || given.replace("=", "").isBlank()) {
        throw new InvalidJobException(
            "--sum "
                + Phrases.quoted(given)
                + " is not of the form NAME, LEFT=RIGHT, LEFT= or =RIGHT.");
      }
      List<String> found = new ArrayList<>();
      for (Side side : Side.values()) {
        String name = names[side == Side.LEFT ? 0 : names.length - 1].strip();
        TableSchema schema = sides.side(side).from().schema();
        if (name.isEmpty()
            || (names.length == 1
                && !has(schema, name)
                && has(sides.side(side.other()).from().schema(), name))) {
          continue;
        }
        RowLayout.Cell cell = cell("--sum", sides.side(side), name, conventions);
        String spelled = schema.names().get(cell.columns().get(0));
        of(side).put(spelled, cell);
        found.add(spelled);
      }
      if (found.size() == 2) {
        counterparts.put(found.get(0), found.get(1));
      }
    }
  }

  /** Returns the cell that has the amounts of the column which an option names. */
  static RowLayout.Cell cell(
      String option, JoinSide side, String name, List<KeyRule.Conventions> conventions) {
    TableSchema schema = side.from().schema();
    int column = ColumnNames.find(schema.names(), name, side.from().describe());
    String spelled = schema.names().get(column);
    checkAmounts(option, spelled, schema.types().get(column));
    return new RowLayout.Cell(
        List.of(column),
        List.of(ValueForm.of(ValueForm.Style.TEXT, schema.types().get(column))),
        new AmountEncoder(spelled, conventions));
  }

  /** Returns the names that a step adds up on one side, which need not have them all. */
  static List<String> names(Step step, Side side) {
    return step.sum().stream()
        .map(given -> given.split("=", -1))
        .map(names -> names[side == Side.LEFT ? 0 : names.length - 1].strip())
        .toList();
  }

  /** Refuses a column whose type holds no amounts. */
  static void checkAmounts(String option, String column, ColumnType type) {
    if (!type.isNumber() && !mayBeText(type) && type != ColumnType.Simple.NULL) {
      throw new InvalidJobException(
          "%s is for amounts, but the column %s is %s. Name a column of numbers or text."
              .formatted(option, Phrases.quoted(column), type.describe()));
    }
  }

  /**
   * Returns whether a column may hold text. Binary counts, because old Parquet writers do not
   * annotate strings.
   */
  static boolean mayBeText(ColumnType type) {
    return type.isText()
        || type == ColumnType.Simple.JSON_SCALAR
        || type instanceof ColumnType.Binary;
  }

  /**
   * Returns whether the totals can be given. Refuses a total of two currencies that the job asked
   * for, and a difference between totals in two.
   */
  public boolean checkCurrencies(JoinStats stats, ComputedCurrencies computed) {
    if (!areAsked) {
      Set<Integer> marks = new TreeSet<>();
      Stream.of(Side.values())
          .forEach(
              side ->
                  names(side)
                      .forEach(name -> marks.addAll(currencies(stats, computed, side, name))));
      return clash(marks, marks).isEmpty();
    }
    refuseMixedCurrencies(stats, computed);
    return true;
  }

  private void refuseMixedCurrencies(JoinStats stats, ComputedCurrencies computed) {
    String leftName = sides.left().from().name();
    String rightName = sides.right().from().name();
    for (Side side : Side.values()) {
      for (String name : names(side)) {
        Set<Integer> marks = currencies(stats, computed, side, name);
        Optional<String> clash = clash(marks, marks);
        if (clash.isPresent()) {
          throw new BadDataException(
              "--sum would add up %s in the column %s of %s. Take one currency at a time with --where on the column that names it. If there is no such column, split the input by currency."
                  .formatted(
                      clash.get(), Phrases.quoted(name), side == Side.LEFT ? leftName : rightName));
        }
      }
    }
    counterparts.forEach(
        (left, right) -> {
          Optional<String> clash =
              clash(
                  currencies(stats, computed, Side.LEFT, left),
                  currencies(stats, computed, Side.RIGHT, right));
          if (clash.isPresent()) {
            throw new BadDataException(
                "--sum would give the difference between %s of %s and %s of %s, which are in %s. Take one currency with --where, or add up each side by itself with --sum %s."
                    .formatted(
                        Phrases.quoted(left),
                        leftName,
                        Phrases.quoted(right),
                        rightName,
                        clash.get(),
                        Phrases.quoted(left + "=,=" + right)));
          }
        });
  }

  private Set<Integer> currencies(
      JoinStats stats, ComputedCurrencies computed, Side side, String name) {
    Set<Integer> marks =
        computed.of(sides.side(side), requireNonNull(of(side).get(name)).columns().get(0));
    marks.addAll(stats.side(side).currencies(names(side).indexOf(name)));
    return marks;
  }

  static Optional<String> clash(Set<Integer> ones, Set<Integer> others) {
    for (int one : ones) {
      for (int other : others) {
        if (!Currencies.agree(one, other)) {
          return Optional.of(Currencies.text(one) + " and " + Currencies.text(other));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean has(TableSchema schema, String name) {
    return !ColumnNames.candidates(schema.names(), name).isEmpty();
  }

  private Map<String, RowLayout.Cell> of(Side side) {
    return requireNonNull(cells.get(side));
  }

  public List<RowLayout.Cell> cells(Side side) {
    return List.copyOf(of(side).values());
  }

  public List<String> names(Side side) {
    return List.copyOf(of(side).keySet());
  }

  /** Maps each summed left column to the right column that its total is compared with, if any. */
  public Map<String, String> counterparts() {
    return counterparts;
  }
}
