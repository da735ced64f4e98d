package dev.joist.source.compute;

import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.Widening;
import dev.joist.report.InputReport;
import dev.joist.source.spi.Source;
import dev.joist.table.Computation;
import dev.joist.table.FileColumns;
import dev.joist.table.SizeEstimate;
import dev.joist.table.Split;
import dev.joist.table.TableSchema;
import dev.joist.table.audit.InputStats;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * An input in which some columns become rows, with one column for their names and one for their
 * values.
 */
public final class UnpivotedSource implements Source {
  private final Source wide;
  private final Unpivot unpivot;
  private final List<Integer> unpivoted;
  private final List<Integer> kept;
  private final TableSchema schema;

  public UnpivotedSource(Source wide, Unpivot unpivot) {
    this.wide = wide;
    this.unpivot = unpivot;
    List<String> all = wide.schema().names();
    unpivoted = UnpivotedColumns.of(wide, unpivot);
    Set<Integer> gone = Set.copyOf(unpivoted);
    kept = IntStream.range(0, all.size()).filter(column -> !gone.contains(column)).boxed().toList();
    List<String> names = new ArrayList<>(kept.stream().map(all::get).toList());
    List<ColumnType> types =
        new ArrayList<>(kept.stream().map(wide.schema().types()::get).toList());
    ColumnType valueType =
        unpivoted.stream()
            .map(wide.schema().types()::get)
            .reduce((one, other) -> Widening.common(one, other).orElse(ColumnType.Simple.TEXT))
            .orElseThrow();
    for (String made : List.of(unpivot.nameColumn(), unpivot.valueColumn())) {
      if (names.contains(made)) {
        throw new InvalidJobException(
            "%s has a column %s already. Give --unpivot another name for it."
                .formatted(wide.describe(), Phrases.quoted(made)));
      }
      names.add(made);
    }
    types.addAll(List.of(ColumnType.Simple.TEXT, valueType));
    schema = new TableSchema(List.copyOf(names), List.copyOf(types), wide.schema().named());
  }

  @Override
  public Input input() {
    return wide.input();
  }

  @Override
  public String format() {
    return wide.format();
  }

  @Override
  public String describe() {
    return wide.describe();
  }

  @Override
  public TableSchema schema() {
    return schema;
  }

  private List<String> names() {
    return unpivoted.stream().map(wide.schema().names()::get).toList();
  }

  /** Each new row repeats the columns that stay, and has a name. */
  private double growth() {
    double nameBytes = names().stream().mapToInt(String::length).sum();
    double rowBytes = Math.max(1, wide.size().dataBytes() / (wide.size().rows() + 1.0));
    return 1
        + (unpivoted.size() - 1.0) * (schema.width() - 2) / wide.schema().width()
        + nameBytes / rowBytes;
  }

  @Override
  public SizeEstimate size() {
    SizeEstimate size = wide.size();
    return new SizeEstimate(
        (long) (size.dataBytes() * growth()),
        (long) (size.apparentBytes() * growth()),
        size.rows() * unpivoted.size(),
        size.exact());
  }

  @Override
  public List<Part> parts() {
    double growth = growth();
    FileColumns columns =
        new FileColumns(
            IntStream.range(0, schema.width()).boxed().toList(),
            schema.types(),
            Map.of(),
            schema.width(),
            input().decimalComma(),
            Computation.NONE);
    UnpivotSplit.Shape shape =
        new UnpivotSplit.Shape(
            kept, unpivoted, names(), schema.types(), input().nullValues(), growth);
    return wide.parts().stream()
        .map(
            part ->
                new Part(
                    part.name(),
                    part.traits(),
                    columns,
                    bytes ->
                        part
                            .splits(bytes == Long.MAX_VALUE ? bytes : 1 + (long) (bytes / growth))
                            .stream()
                            .<Split>map(split -> new UnpivotSplit(split, part.columns(), shape))
                            .toList(),
                    part.lines()))
        .toList();
  }

  @Override
  public double shareOf(List<Integer> columns) {
    return 1;
  }

  @Override
  public boolean lacksNulls() {
    return wide.lacksNulls();
  }

  @Override
  public boolean awaitsFetch() {
    return wide.awaitsFetch();
  }

  @Override
  public Source fetch(List<Integer> columns) throws IOException {
    Set<Integer> read = new TreeSet<>(unpivoted);
    columns.stream().filter(column -> column < kept.size()).map(kept::get).forEach(read::add);
    return new UnpivotedSource(wide.fetch(List.copyOf(read)), unpivot);
  }

  @Override
  public Skipped skipped() {
    return wide.skipped();
  }

  @Override
  public List<String> notes() {
    return wide.notes();
  }

  @Override
  public InputReport report(InputStats read) {
    return wide.report(read);
  }

  @Override
  public void checkUnchanged() throws IOException {
    wide.checkUnchanged();
  }
}
