package dev.joist.kernel.sweep;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The entries of sorted runs, by key, value and position. */
final class MergedRuns {
  private final PriorityQueue<Run.Reader> others = new PriorityQueue<>(MergedRuns::compare);
  private Run.@Nullable Reader current;

  MergedRuns(List<Run> runs, Supplier<Entry> cursors) throws IOException {
    for (Run run : runs) {
      Run.Reader reader = run.read(cursors.get());
      if (reader.next()) {
        others.add(reader);
      }
    }
    current = others.poll();
  }

  private static int compare(Run.Reader one, Run.Reader other) {
    int order = one.entry.compare(other.entry);
    return order != 0 ? order : Long.compare(one.entry.position, other.entry.position);
  }

  /** Returns the next entry, which is valid until {@link #advance}, or null at the end. */
  @Nullable Entry peek() {
    return current == null ? null : current.entry;
  }

  void advance() throws IOException {
    Run.Reader reader = requireNonNull(current);
    if (!reader.next()) {
      current = others.poll();
    } else if (!others.isEmpty() && compare(others.element(), reader) < 0) {
      current = others.remove();
      others.add(reader);
    }
  }
}
