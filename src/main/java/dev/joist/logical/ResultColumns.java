package dev.joist.logical;

import static java.util.Objects.requireNonNullElse;

import dev.joist.compute.reduce.Aggregation;
import dev.joist.grouping.JoinKinds;
import dev.joist.job.How;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.pass.GroupNumbering;
import dev.joist.kernel.similar.ScoreEncoder;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.Widening;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Works out the columns of one join that writes rows side by side: their names, and where their
 * values come from.
 */
final class ResultColumns {
  private final JoinSides sides;
  private final Step step;

  /** The names that no renamed column may take. */
  private final Set<String> reserved;

  /** The side whose column first had each name. */
  private final Map<String, Side> owners = new HashMap<>();

  private final Map<String, Integer> lastSuffix = new HashMap<>();

  private ResultColumns(JoinSides sides, Step step, Set<String> inputNames) {
    this.sides = sides;
    this.step = step;
    reserved = new HashSet<>(inputNames);
    sides.left().columns().forEach(column -> reserved.add(column.name()));
  }

  /**
   * Returns the left's columns, then the right's, then any score, group and pass, and then any
   * indicator.
   *
   * @param inputNames the names that the job's inputs bring to its results, in this join or a later
   *     one
   */
  static List<ResultColumn> of(JoinSides sides, Passes passes, Set<String> inputNames) {
    Step step = passes.step();
    ResultColumns columns = new ResultColumns(sides, step, inputNames);
    List<ResultColumn> result = columns.ofLeft(hasOneKey(sides, passes));
    for (TableColumn column : added(sides, passes)) {
      result.add(ResultColumn.of(Side.RIGHT, column).named(columns.name(column, Side.RIGHT)));
    }
    if (passes.giveScores() && JoinKinds.emitsPairs(step.how())) {
      result.add(
          ResultColumn.filled(
              columns.nameOfScore(result), ScoreEncoder.TYPE, ResultColumn.Filler.SCORE));
    }
    if (passes.formGroups() && JoinKinds.emitsPairs(step.how())) {
      result.add(
          ResultColumn.filled(
              columns.freeName("group", result), GroupNumbering.TYPE, ResultColumn.Filler.GROUP));
    }
    if (!passes.names().isEmpty() && step.how() != How.ANTI) {
      result.add(
          ResultColumn.filled(
              columns.freeName("matched_by", result),
              ColumnType.Simple.TEXT,
              ResultColumn.Filler.PASS));
    }
    return columns.withIndicator(result);
  }

  /**
   * Returns whether both rows of every pair have one key, so that the result needs it only once.
   */
  private static boolean hasOneKey(JoinSides sides, Passes passes) {
    return passes.names().isEmpty() && !sides.haveKeyLists() && !passes.giveScores();
  }

  private String nameOfScore(List<ResultColumn> before) {
    String asked = step.score();
    String name = freeName(requireNonNullElse(asked, "score"), before);
    if (asked != null && !asked.equals(name)) {
      throw new InvalidJobException(
          "There is a column " + Phrases.quoted(asked) + " already. Rename the --score.");
    }
    return name;
  }

  /** A column of an input keeps its name, and this one then gets a number. */
  private String freeName(String stem, List<ResultColumn> before) {
    Set<String> taken = before.stream().map(ResultColumn::name).collect(Collectors.toSet());
    String name = stem;
    for (int suffix = 2;
        taken.contains(name) || (suffix > 2 && reserved.contains(name));
        suffix++) {
      name = stem + "_" + suffix;
    }
    reserved.add(name);
    return name;
  }

  /** Likewise, with some totals in place of the right's columns. */
  static List<ResultColumn> withTotals(
      JoinSides sides, Step step, Set<String> inputNames, Aggregation totals) {
    ResultColumns columns = new ResultColumns(sides, step, inputNames);
    List<ResultColumn> result = columns.ofLeft(false);
    for (int number = 0; number < totals.totals().size(); number++) {
      Aggregation.Column total = totals.totals().get(number);
      String name = total.formula().name();
      if (result.stream().anyMatch(column -> column.name().equalsIgnoreCase(name))) {
        throw total
            .formula()
            .error(
                0,
                "there is a column "
                    + Phrases.quoted(name)
                    + " already. Give this one another name");
      }
      columns.reserved.add(name);
      result.add(
          new ResultColumn(
              name,
              ResultColumn.NONE,
              number,
              ResultColumn.NONE,
              total.type(),
              null,
              total.kind().counts() ? ResultColumn.Filler.ZERO : ResultColumn.Filler.NULL));
    }
    return columns.withIndicator(result);
  }

  /** Returns the columns that a right side adds to the result. */
  static List<TableColumn> added(JoinSides sides, Passes passes) {
    boolean keepsKeys = passes.step().keepRightKeys() || !hasOneKey(sides, passes);
    return sides.right().columns().stream()
        .filter(column -> JoinKinds.emitsPairs(passes.step().how()))
        .filter(column -> keepsKeys || !sides.right().keys().contains(column.index()))
        .toList();
  }

  private List<ResultColumn> ofLeft(boolean sharesKey) {
    boolean hasRightOnlyRows = sharesKey && JoinKinds.emitsAlone(step.how(), Side.RIGHT, false);
    List<ResultColumn> result = new ArrayList<>();
    for (TableColumn column : sides.left().columns()) {
      int part = hasRightOnlyRows ? sides.left().keys().indexOf(column.index()) : -1;
      result.add(
          (part < 0 ? ResultColumn.of(Side.LEFT, column) : sharedKey(column, part))
              .named(name(column, Side.LEFT)));
    }
    return result;
  }

  private List<ResultColumn> withIndicator(List<ResultColumn> result) {
    String indicator = step.indicator();
    if (indicator != null) {
      if (!reserved.add(indicator)) {
        throw new InvalidJobException(
            "There is a column " + Phrases.quoted(indicator) + " already. Rename the --indicator.");
      }
      result.add(
          ResultColumn.filled(indicator, ColumnType.Simple.TEXT, ResultColumn.Filler.INDICATOR));
    }
    return List.copyOf(result);
  }

  /**
   * A right-only row shows its key in the left's key column, which so needs a type that holds both.
   */
  private ResultColumn sharedKey(TableColumn left, int part) {
    int right = sides.right().keys().get(part);
    return new ResultColumn(
        left.name(),
        left.index(),
        right,
        ResultColumn.NONE,
        Widening.common(left.type(), sides.right().type(right)).orElse(ColumnType.Simple.TEXT));
  }

  /** The first column of a name keeps it. A later one gets its input's name, then a number. */
  private String name(TableColumn column, Side side) {
    Side owner = owners.putIfAbsent(column.name(), side);
    if (owner == null) {
      return column.name();
    }
    String stem =
        owner == side
            ? column.name()
            : column.name() + "_" + sides.right().scansOf(column).get(0).name();
    String name = stem;
    while (!reserved.add(name)) {
      name = stem + "_" + (lastSuffix.merge(stem, 1, Integer::sum) + 1);
    }
    return name;
  }
}
