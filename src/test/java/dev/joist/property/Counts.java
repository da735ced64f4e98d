package dev.joist.property;

import dev.joist.report.Key;
import dev.joist.report.SideReport;
import java.util.List;

/** The figures that every run reports of one side. */
record Counts(
    long rows,
    long matched,
    long unmatched,
    long missingKey,
    long multiple,
    List<List<String>> unmatchedExamples,
    List<List<String>> multipleExamples) {
  static Counts of(SideReport side) {
    return new Counts(
        side.rows(),
        side.matched(),
        side.unmatched(),
        side.missingKey(),
        side.multiple(),
        side.unmatchedExamples().stream().map(Key::parts).toList(),
        side.multipleExamples().stream().map(Key::parts).toList());
  }
}
