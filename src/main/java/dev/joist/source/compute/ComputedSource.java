package dev.joist.source.compute;

import dev.joist.expr.syntax.Formula;
import dev.joist.job.Input;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.report.InputReport;
import dev.joist.source.spi.Source;
import dev.joist.table.Computation;
import dev.joist.table.SizeEstimate;
import dev.joist.table.TableSchema;
import dev.joist.table.audit.InputStats;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * An input with its types, computed columns and filters. They are applied as its rows are read.
 *
 * @param stored the input as its files have it
 * @param schema its columns once they are computed
 */
public record ComputedSource(
    Source stored, TableSchema schema, Computation computation, InputFormulas formulas)
    implements Source {
  /**
   * Binds expressions to a source, which then skips what its filters rule out. A type whose column
   * it lacks is passed over.
   */
  public static Source of(Source stored, InputFormulas formulas) {
    if (formulas.isEmpty()) {
      return stored;
    }
    ComputationBinder binder =
        bind(stored.describe(), stored.schema(), stored.lacksNulls(), formulas);
    Computation computation = binder.computation();
    return new ComputedSource(
        computation.reasons().isEmpty()
            ? stored
            : stored.withoutRowGroups(new BoundsFilter(computation, formulas)),
        binder.schema(),
        computation,
        formulas);
  }

  /** Returns what rules out rows of a typed table by their bounds, before its files are opened. */
  public static RowGroupFilter filterOf(String table, TableSchema stored, InputFormulas formulas) {
    // After an unpivot, the filters speak of other rows than the stored ones.
    return formulas.filters().isEmpty() || formulas.input().unpivot() != null
        ? (group, file) -> Optional.empty()
        : new BoundsFilter(bind(table, stored, false, formulas).computation(), formulas);
  }

  private static ComputationBinder bind(
      String table, TableSchema stored, boolean lacksNulls, InputFormulas formulas) {
    ComputationBinder binder = new ComputationBinder(formulas, stored, lacksNulls, table);
    List<Formula> ofComputed = binder.type(formulas.types());
    formulas.adds().forEach(binder::add);
    binder.type(ofComputed);
    formulas.filters().forEach(binder::filter);
    return binder;
  }

  @Override
  public Input input() {
    return stored.input();
  }

  @Override
  public String format() {
    return stored.format();
  }

  @Override
  public String describe() {
    return stored.describe();
  }

  @Override
  public SizeEstimate size() {
    return stored.size();
  }

  @Override
  public List<Part> parts() {
    return stored.parts().stream()
        .map(
            part ->
                new Part(
                    part.name(),
                    part.traits(),
                    part.columns().with(computation),
                    part.splitter(),
                    part.lines()))
        .toList();
  }

  /** A computed column is taken to be as large as the mean stored one. */
  @Override
  public double shareOf(List<Integer> columns) throws IOException {
    int width = stored.schema().width();
    List<Integer> own = columns.stream().filter(column -> column < width).toList();
    return (own.isEmpty() ? 0 : stored.shareOf(own))
        + (columns.size() - own.size()) / (double) width;
  }

  @Override
  public boolean lacksNulls() {
    return stored.lacksNulls();
  }

  @Override
  public boolean lacksNulls(int column) {
    return !computation.results().containsKey(column) && stored.lacksNulls();
  }

  @Override
  public Optional<ReversibleCellEncoder> verbatimEncoder() {
    return computation.results().isEmpty() ? stored.verbatimEncoder() : Optional.empty();
  }

  @Override
  public boolean awaitsFetch() {
    return stored.awaitsFetch();
  }

  @Override
  public Source fetch(List<Integer> columns) throws IOException {
    Set<Integer> read = new TreeSet<>(columns);
    read.removeAll(computation.results().keySet());
    computation.program().operands().forEach(operand -> read.add(operand.column()));
    return awaitsFetch() ? of(stored.fetch(List.copyOf(read)), formulas) : this;
  }

  @Override
  public Skipped skipped() {
    return stored.skipped();
  }

  @Override
  public List<String> notes() {
    return stored.notes();
  }

  @Override
  public InputReport report(InputStats read) {
    return stored.report(read);
  }

  @Override
  public void checkUnchanged() throws IOException {
    stored.checkUnchanged();
  }
}
