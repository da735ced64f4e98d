package dev.joist.report;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.annotations.Internal;
import org.jspecify.annotations.Nullable;

/**
 * One side of a join, where {@code rows = matched + unmatched}.
 *
 * @param name the input's name, or the names of those joined so far
 * @param on its key columns
 * @param rows its rows
 * @param matched rows that matched at least one row
 * @param unmatched rows that matched none
 * @param missingKey rows, matched or not, whose key is missing
 * @param multiple rows that matched more than one row
 * @param unmatchedExamples up to five keys of unmatched rows, the lowest by their bytes
 * @param multipleExamples likewise, of rows that matched more than one row
 * @param keys how its keys are spread; null unless the job was checked
 * @param roundedExamples up to five keys that look rounded by a spreadsheet, such as 1.23457E+11
 * @param noKey of the left of a join on order: unmatched rows whose key no right row has
 * @param outOfRange likewise, unmatched rows whose key is there, but for which no row fits
 * @param surplus where rows are paired: unmatched rows whose every match was taken by another row
 * @param surplusExamples up to five keys of those
 * @param sums the totals of each column that was added up, by its name
 * @param unbalanced the unmatched rows of groups whose totals differ
 * @param ambiguous the unmatched rows of sets that add up, but overlap or could be chance
 * @param tooManyCandidates the unmatched rows that had too many candidates to be combined
 */
public record SideReport(
    String name,
    List<String> on,
    long rows,
    long matched,
    long unmatched,
    long missingKey,
    long multiple,
    List<Key> unmatchedExamples,
    List<Key> multipleExamples,
    @Nullable KeySpread keys,
    @Internal List<Key> roundedExamples,
    long noKey,
    long outOfRange,
    long surplus,
    List<Key> surplusExamples,
    Map<String, Totals> sums,
    Tally unbalanced,
    Tally ambiguous,
    long tooManyCandidates) {

  @Internal
  public SideReport {
    on = List.copyOf(on);
    unmatchedExamples = List.copyOf(unmatchedExamples);
    multipleExamples = List.copyOf(multipleExamples);
    roundedExamples = List.copyOf(roundedExamples);
    surplusExamples = List.copyOf(surplusExamples);
    sums = Collections.unmodifiableMap(new LinkedHashMap<>(sums));
  }

  /** Returns the unmatched rows that are neither unbalanced nor ambiguous. */
  public Tally open() {
    Map<String, BigDecimal> rest = new LinkedHashMap<>();
    sums.forEach(
        (name, totals) ->
            rest.put(
                name,
                totals
                    .unmatched()
                    .subtract(unbalanced.sums().getOrDefault(name, BigDecimal.ZERO))
                    .subtract(ambiguous.sums().getOrDefault(name, BigDecimal.ZERO))));
    return new Tally(unmatched - unbalanced.rows() - ambiguous.rows(), rest);
  }
}
