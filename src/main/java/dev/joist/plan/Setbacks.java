package dev.joist.plan;

import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.physical.Plan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * What earlier pipelines of this run found impossible. The next plan does without it.
 *
 * @param wrongGuess whether a split did not begin where it guessed
 * @param fingerprintsSpoiled whether a diff passed over a row as equal that it must see
 * @param fusedTablesTooLarge whether the tables of fused broadcasts did not fit together
 * @param oversizedTables the joins whose tables did not fit even alone
 * @param tracesRows whether a value proved bad in a later pass, so that rows must carry their
 *     addresses
 * @param badRows the rows that proved bad only in a join
 */
public record Setbacks(
    boolean wrongGuess,
    boolean fingerprintsSpoiled,
    boolean fusedTablesTooLarge,
    Set<Integer> oversizedTables,
    boolean tracesRows,
    Map<RowAddress, BadValueException> badRows) {
  public static final Setbacks NONE = new Setbacks(false, false, false, Set.of(), false, Map.of());

  public Setbacks withWrongGuess() {
    return new Setbacks(
        true, fingerprintsSpoiled, fusedTablesTooLarge, oversizedTables, tracesRows, badRows);
  }

  public Setbacks withSpoiledFingerprints() {
    return new Setbacks(
        wrongGuess, true, fusedTablesTooLarge, oversizedTables, tracesRows, badRows);
  }

  public Setbacks withTracedRows() {
    return new Setbacks(
        wrongGuess, fingerprintsSpoiled, fusedTablesTooLarge, oversizedTables, true, badRows);
  }

  public Setbacks withBadRows(Map<RowAddress, BadValueException> more) {
    Map<RowAddress, BadValueException> all = new HashMap<>(badRows);
    all.putAll(more);
    return new Setbacks(
        wrongGuess, fingerprintsSpoiled, fusedTablesTooLarge, oversizedTables, tracesRows, all);
  }

  /**
   * Adds that the tables of these joins did not fit under a plan. Tables that were fused are first
   * tried one at a time.
   */
  public Setbacks withOversized(Set<Integer> joins, Plan tried) {
    boolean wereFused =
        tried.fusions().stream()
            .filter(fusion -> fusion.joins().size() > 1)
            .flatMap(fusion -> fusion.joins().stream())
            .anyMatch(join -> joins.contains(join.number()));
    Set<Integer> oversized = new HashSet<>(oversizedTables);
    oversized.addAll(wereFused ? Set.of() : joins);
    return new Setbacks(
        wrongGuess,
        fingerprintsSpoiled,
        fusedTablesTooLarge || wereFused,
        oversized,
        tracesRows,
        badRows);
  }
}
