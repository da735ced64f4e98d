package dev.joist.kernel.search;

import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.NumberedRows;
import dev.joist.kernel.row.Row;
import java.util.Optional;
import java.util.function.Supplier;

/** Every right row that has the key, or every one at all if the join has no key. */
public record SameKeySearch() implements CandidateSearch {
  @Override
  public String name() {
    return "test of each pair of a key";
  }

  @Override
  public int bytesPerRow() {
    return 20;
  }

  @Override
  public Supplier<Finder> index(JoinCondition condition, NumberedRows rows) {
    NumberedRows.Grouped grouped = rows.group(1, rows::canMatch);
    Finder finder =
        (lefts, row, group, passes, out) -> {
          for (int at = grouped.starts()[group]; at < grouped.starts()[group + 1]; at++) {
            out.accept(grouped.items()[at]);
          }
        };
    return () -> finder;
  }

  @Override
  public boolean admits(JoinCondition condition, Row left, Row right) {
    return true;
  }

  @Override
  public Optional<Locality> locality() {
    return Optional.empty();
  }
}
