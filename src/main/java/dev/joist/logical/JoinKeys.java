package dev.joist.logical;

import static java.util.Objects.requireNonNull;

import dev.joist.equality.TypedSpelling;
import dev.joist.equality.ZoneCheck;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.key.CleaningCheck;
import dev.joist.kernel.key.Dates;
import dev.joist.kernel.key.KeyListEncoder;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plans how each side of one join makes its key, and which values it refuses. */
final class JoinKeys {
  private final Step step;
  private final JoinSides sides;
  private final List<KeyRule.Conventions> conventions;
  private final Map<Integer, Set<Normalization>> normalizeByPart;

  /** Each side's key columns. A diff with no key has as many as its files. */
  private final Map<Side, List<TableColumn>> columns = new HashMap<>();

  JoinKeys(Step step, JoinSides sides, List<KeyRule.Conventions> conventions) {
    this.step = step;
    this.sides = sides;
    this.conventions = conventions;
    for (Side side : Side.values()) {
      columns.put(side, sides.side(side).keys().stream().map(sides.side(side)::column).toList());
    }
    normalizeByPart = KeyCleaning.byPart(sides, step);
    normalizeByPart.forEach(
        (part, asked) ->
            TypedColumns.checkNormalize(
                asked, named(Side.LEFT, part), named(Side.RIGHT, part), step));
  }

  private TypedColumns.Named named(Side side, int part) {
    return new TypedColumns.Named(
        sides.side(side).keyNames().get(part),
        column(side, part).type(),
        !patterns(side, part).isEmpty());
  }

  /** Returns the rule of a side that has a key. */
  KeyRule rule(Side side) {
    JoinSide table = sides.side(side);
    List<ValueForm> forms = new ArrayList<>();
    List<KeyRule.Cleaning> cleaning = new ArrayList<>();
    for (int part = 0; part < table.keys().size(); part++) {
      int place = part;
      boolean timed = hasTime(side, part) && hasTime(side.other(), part);
      ColumnType other = column(side.other(), part).type();
      if (timed && other.isText()) {
        other = new ColumnType.Timestamp(9, hasZone(side.other(), part));
      }
      forms.add(KeyForms.of(table.keyNames().get(part), column(side, part).type(), other, step));
      cleaning.add(
          new KeyRule.Cleaning(
              normalizeByPart.getOrDefault(part, Set.of()),
              column(side, part).extract(),
              timed ? times(side, part) : null,
              spelling(side, part)
                  .filter(typed -> isText(side, place) || !typed.isOwnText())
                  .orElse(null)));
    }
    return new KeyRule(
        table.keys(),
        List.copyOf(forms),
        step.normalize(),
        conventions,
        step.matchMissing(),
        false,
        cleaning.stream().allMatch(KeyRule.Cleaning.NONE::equals)
            ? List.of()
            : List.copyOf(cleaning));
  }

  /** Returns the cells that a side must carry so that its bad keys are refused as they are read. */
  List<RowLayout.Cell> checks(Side side) {
    KeyRule rule = rule(side);
    List<RowLayout.Cell> cells = new ArrayList<>();
    for (int part = 0; part < rule.columns().size(); part++) {
      TableColumn column = column(side, part);
      if (column.extractAll() != null) {
        continue;
      }
      ValueForm form = rule.forms().get(part);
      List<Integer> own = List.of(column.index());
      boolean readsAmounts =
          rule.cleaningOf(part).normalize().contains(Normalization.AMOUNT)
              && !column.type().isNumber();
      if (column.extract() != null || readsAmounts || !patterns(side, part).isEmpty()) {
        String name = sides.side(side).keyNames().get(part);
        cells.add(new RowLayout.Cell(own, List.of(form), CleaningCheck.of(rule, part, name)));
      }
      ZoneId zone = step.timeZone();
      TypedSpelling typed = spelling(side, part).orElse(null);
      if (zone == null
          && typed != null
          && isText(side, part)
          && patterns(side, part).isEmpty()
          && (typed.type().isInstant() || typed.type().isZoneless())) {
        cells.add(
            new RowLayout.Cell(
                own, List.of(form), new ZoneCheck(sides.side(side).keyNames().get(part), typed)));
      }
      if (!isText(side, part) || patterns(side, part).isEmpty()) {
        ZoneChecks.repeatedHour(column, form.comparedWith(), KeyRule.Conventions.NONE, zone)
            .ifPresent(cells::add);
      }
    }
    return cells;
  }

  /**
   * Returns, if rows may have several keys, the cell that lists the values of each part of a
   * side's.
   */
  List<RowLayout.Cell> lists(Side side) {
    if (!sides.haveKeyLists()) {
      return List.of();
    }
    if (sides.side(side).listedKeys().size() > 1) {
      throw new InvalidJobException(
          "--extract-all is for one column of a key, but "
              + sides.side(side).from().name()
              + " has it for several. Give the others --extract.");
    }
    KeyRule rule = rule(side);
    return IntStream.range(0, rule.columns().size())
        .mapToObj(
            part ->
                new RowLayout.Cell(
                    List.of(rule.columns().get(part)),
                    List.of(rule.forms().get(part)),
                    new KeyListEncoder(
                        rule, part, column(side, part).name(), column(side, part).extractAll())))
        .toList();
  }

  private boolean isText(Side side, int part) {
    return column(side, part).type() == ColumnType.Simple.TEXT
        || column(side, part).type() == ColumnType.Simple.ENUM;
  }

  /**
   * Returns the spelling that both sides' values are given, if one is text and the other typed. As
   * a key, 007 is not the number 7. A diff with no key, however, makes a key of the values that it
   * compares.
   */
  private Optional<TypedSpelling> spelling(Side side, int part) {
    ColumnType typed = column(isText(side, part) ? side.other() : side, part).type();
    boolean isRead =
        step.leftOn().isEmpty()
            || !(typed.isNumber()
                || typed instanceof ColumnType.Binary
                || typed == ColumnType.Simple.JSON_TEXT);
    return isRead
            && (isText(side, part) || isText(side.other(), part))
            && TypedSpelling.isTyped(typed)
        ? Optional.of(new TypedSpelling(typed, step.timeZone()))
        : Optional.empty();
  }

  private KeyRule.@Nullable TimeKeys times(Side side, int part) {
    if (patterns(side, part).isEmpty()) {
      return null;
    }
    boolean instants = hasZone(side.other(), part);
    if (instants && !hasZone(side, part) && step.timeZone() == null) {
      throw new InvalidJobException(
          "In the join with %s, the --date-format %s names a time with no zone, but the other side's times have one. Say where its clocks were with --time-zone, such as UTC or Europe/Paris."
              .formatted(step.input().name(), patterns(side, part).get(0)));
    }
    return new KeyRule.TimeKeys(instants ? step.timeZone() : null);
  }

  private boolean hasTime(Side side, int part) {
    ColumnType type = column(side, part).type();
    if (type.isZoneless() || type.isInstant()) {
      return type != ColumnType.Simple.DATE;
    }
    List<String> patterns = patterns(side, part);
    return !patterns.isEmpty() && patterns.stream().allMatch(Dates::hasTime);
  }

  private boolean hasZone(Side side, int part) {
    ColumnType type = column(side, part).type();
    return type.isInstant()
        || (!type.isZoneless() && patterns(side, part).stream().anyMatch(Dates::hasZone));
  }

  /** Returns the date patterns of the inputs that a key column's values may come from. */
  private List<String> patterns(Side side, int part) {
    return sides.side(side).scansOf(column(side, part)).stream()
        .map(scan -> scan.input().dateFormat())
        .filter(Objects::nonNull)
        .toList();
  }

  private TableColumn column(Side side, int part) {
    return requireNonNull(columns.get(side)).get(part);
  }
}
