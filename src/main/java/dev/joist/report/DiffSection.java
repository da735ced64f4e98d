package dev.joist.report;

import dev.joist.job.Side;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the text and the page say of a diff. */
record DiffSection(
    String title,
    List<Count> counts,
    List<String> columnNotes,
    List<ColumnBar> columns,
    List<Sample> samples,
    List<Balance> balances) {
  /**
   * The rows of one kind.
   *
   * @param width their percentage of all
   */
  record Count(
      String kind, String rows, String percent, String width, boolean drawn, List<Key> examples) {
    boolean hasExamples() {
      return !examples.isEmpty();
    }
  }

  /** The bar for one column's changes. Its width is a percentage of the longest bar. */
  record ColumnBar(String rows, String width, Change example) {}

  /** One value that differs. */
  record Change(Key key, String column, String before, String after) {
    static Change of(DiffReport.Change change) {
      String before = change.before();
      String after = change.after();
      int common =
          before == null || after == null
              ? 0
              : Math.max(
                  0, Arrays.mismatch(before.codePoints().toArray(), after.codePoints().toArray()));
      // Long values may differ only after the point at which they are shortened, so most of a long
      // common prefix is skipped.
      int skipped = common > MAX_COMMON_START ? common - MAX_COMMON_START / 2 : 0;
      return new Change(
          change.key(),
          Phrases.visible(change.column()),
          shown(before, skipped),
          shown(after, skipped));
    }

    private static String shown(@Nullable String value, int skipped) {
      return value == null
          ? "null"
          : (skipped > 0 ? "..." : "")
              + Phrases.quoted(value.substring(value.offsetByCodePoints(0, skipped)));
    }
  }

  private static final int MAX_COMMON_START = 40;

  /** The changes of one row. */
  record Sample(Key key, List<Change> changes) {}

  static DiffSection of(JoinReport join, DiffReport diff, UnaryOperator<String> label) {
    long all = diff.added() + diff.removed() + diff.changed() + diff.same();
    List<String> notes = new ArrayList<>(diff.advice());
    for (Side side : Side.values()) {
      List<String> alone = side == Side.LEFT ? diff.columnsRemoved() : diff.columnsAdded();
      if (!alone.isEmpty()) {
        notes.add(
            "Only %s has the column%s %s, so %s not compared."
                .formatted(
                    label.apply(join.side(side).name()),
                    alone.size() == 1 ? "" : "s",
                    Phrases.list(alone.stream().map(Phrases::quoted).toList(), alone.size()),
                    alone.size() == 1 ? "it is" : "they are"));
      }
    }
    long most = diff.columns().values().stream().findFirst().orElse(0L);
    return new DiffSection(
        "diff on " + Findings.keys(join) + (join.paired() ? ", paired" : ""),
        List.of(
            count("added", diff.added(), all, join.right().unmatchedExamples()),
            count("removed", diff.removed(), all, join.left().unmatchedExamples()),
            count("changed", diff.changed(), all, List.of()),
            count("same", diff.same(), all, List.of())),
        notes,
        diff.examples().stream()
            .map(example -> bar(example, diff.columns().getOrDefault(example.column(), 0L), most))
            .toList(),
        diff.samples().stream()
            .map(
                changes ->
                    new Sample(changes.get(0).key(), changes.stream().map(Change::of).toList()))
            .toList(),
        Balance.of(join, label));
  }

  private static Count count(String kind, long rows, long all, List<Key> examples) {
    return new Count(
        kind,
        Phrases.number(rows),
        Phrases.percent(rows, all),
        JoinSection.width(rows, all),
        rows > 0,
        examples);
  }

  private static ColumnBar bar(DiffReport.Change example, long rows, long most) {
    return new ColumnBar(Phrases.number(rows), JoinSection.width(rows, most), Change.of(example));
  }

  String heading() {
    return "D" + title.substring(1);
  }

  boolean hasChanges() {
    return !columns.isEmpty();
  }

  boolean hasBalances() {
    return !balances.isEmpty();
  }
}
