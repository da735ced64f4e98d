package dev.joist.driver;

import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.pass.GroupedRow;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.kernel.type.ColumnType;
import dev.joist.table.Measure;
import dev.joist.table.Sheet;
import dev.joist.table.TableSchema;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the lines of a sheet of groups that did not match. A line has its group's number, one row
 * of either side, and perhaps what is left over.
 */
final class GroupLines {
  private static final String LEFT_OVER = "left over";

  private final int leftWidth;
  private final int rightWidth;
  private final char letter;
  private final IOConsumer<@Nullable String[]> out;

  /** The line before, which is passed on once it is known whether it ends its group. */
  private final @Nullable String[] line;

  private long group = -1;
  private long groups;
  private BigDecimal leftOver = BigDecimal.ZERO;

  /** Lines whose groups are numbered after a letter, which tells them from those that matched. */
  GroupLines(
      TableSchema schema,
      int leftWidth,
      int rightWidth,
      char letter,
      IOConsumer<@Nullable String[]> out) {
    this.leftWidth = leftWidth;
    this.rightWidth = rightWidth;
    this.out = out;
    this.letter = letter;
    line = new String[schema.width()];
  }

  /**
   * Returns the columns. One of the right's that has the name of a left one also gets that of its
   * input.
   */
  static TableSchema schema(
      TableSchema left, TableSchema right, String rightName, boolean withLeftOver) {
    List<String> names = new ArrayList<>(List.of("group"));
    List<ColumnType> types = new ArrayList<>(List.of(ColumnType.Simple.TEXT));
    Map<Integer, Measure> measures = new HashMap<>();
    names.addAll(left.names());
    right
        .names()
        .forEach(name -> names.add(left.names().contains(name) ? name + "_" + rightName : name));
    for (TableSchema side : List.of(left, right)) {
      side.measures().forEach((place, measure) -> measures.put(types.size() + place, measure));
      types.addAll(side.types());
    }
    if (withLeftOver) {
      names.add(LEFT_OVER);
      types.add(new ColumnType.NumberText(0, 0, false));
    }
    return new TableSchema(
        new TableSchema(names, true).distinctNames(), types, true, measures, Map.of());
  }

  void add(RowWithId entry, GroupedRow row) throws IOException {
    if (entry.id() != group) {
      finish();
      group = entry.id();
      groups++;
    } else {
      out.accept(line);
    }
    boolean isLeft = entry.kind() == OutputKind.LEFT_UNMATCHED;
    Arrays.fill(line, null);
    line[0] = letter + Long.toString(groups);
    Sheet.read(
        entry.bytes(),
        Span.start(row.content()),
        line,
        isLeft ? 1 : 1 + leftWidth,
        isLeft ? leftWidth : rightWidth);
    BigDecimal amount = new BigDecimal(row.mark().amount());
    leftOver = leftOver.add(isLeft ? amount : amount.negate());
  }

  /** Passes on the last line of the present group. */
  void finish() throws IOException {
    if (group >= 0) {
      if (line.length > 1 + leftWidth + rightWidth) {
        line[line.length - 1] = leftOver.toPlainString();
      }
      out.accept(line);
    }
    leftOver = BigDecimal.ZERO;
  }
}
