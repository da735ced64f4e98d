package dev.joist.kernel.similar;

import dev.joist.kernel.row.Row;
import java.util.ArrayList;
import java.util.List;

/** The search for one left row's candidates, which may go through several shards. */
final class Inquiry {
  final Row row;
  final Values values;
  final Decisions.Ruling ruling;
  final Shortlist shortlist = new Shortlist();

  /**
   * The entries that were looked up by their values: an equal one, and any that were decided on.
   */
  final List<Shortlist.Hit> named = new ArrayList<>(1);

  /** What was found, the greatest cosine first. */
  final List<Candidate> candidates = new ArrayList<>(2);

  /** Whether an equal entry was found that leaves no need for others. */
  boolean isSettled;

  /** Keeps a copy of a row that can match. */
  Inquiry(Table left, Row given, Decisions decisions) {
    row = left.rowOf(given.copy());
    values = left.read(row, left.newValues());
    ruling = decisions.of(left, row, values);
  }

  /** Records that are equal in their few filled columns may still be different things. */
  boolean isProvedBy(Values other) {
    return other.hash() == values.hash() && !values.hasEmptyColumn();
  }
}
