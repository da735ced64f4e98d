package dev.joist.pipeline.task;

import dev.joist.kernel.join.OutputKind;
import dev.joist.table.Fragment;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The fragments that tasks wrote. Only those that are listed here are ever read. */
public final class StagedFragments implements Serializable {
  /** Rejects belong to no join, and are all filed under the first. */
  public static final int JOIN_OF_REJECTS = 0;

  private final ArrayList<Staged> all = new ArrayList<>();

  private record Staged(int join, OutputKind kind, long order, Fragment fragment)
      implements Serializable {}

  /** Returns those of one output of one join, in order. */
  public List<Fragment> of(int join, OutputKind kind) {
    return all.stream()
        .filter(staged -> staged.join() == join && staged.kind() == kind)
        .sorted(Comparator.comparingLong(Staged::order))
        .map(Staged::fragment)
        .toList();
  }

  /** Adds a fragment, which takes this place among those of other tasks. */
  public void add(int join, OutputKind kind, long order, Fragment fragment) {
    all.add(new Staged(join, kind, order, fragment));
  }

  void add(StagedFragments other) {
    all.addAll(other.all);
  }
}
