package dev.joist.kernel.stats;

import dev.joist.job.Side;
import dev.joist.report.UnbalancedGroup;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.TreeMap;

/**
 * The first groups whose totals differ, by their first left rows, which are the same however the
 * rows were split.
 */
public final class UnbalancedGroups implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int MAX_GROUPS = 1_000;

  private final TreeMap<Long, Group> first = new TreeMap<>();

  private static final class Group implements Serializable {
    private static final long serialVersionUID = 1L;

    private final KeyExamples leftKeys = new KeyExamples();
    private final KeyExamples rightKeys = new KeyExamples();
    private BigDecimal left = BigDecimal.ZERO;
    private BigDecimal right = BigDecimal.ZERO;
  }

  /** Adds a row to the group of an id. */
  public void add(long id, Side side, byte[] label, BigDecimal amount) {
    Group group = group(id);
    if (side == Side.LEFT) {
      group.leftKeys.offer(label, 0, label.length);
      group.left = group.left.add(amount);
    } else {
      group.rightKeys.offer(label, 0, label.length);
      group.right = group.right.add(amount);
    }
  }

  void add(UnbalancedGroups others) {
    others.first.forEach(
        (id, other) -> {
          Group group = group(id);
          group.leftKeys.add(other.leftKeys);
          group.rightKeys.add(other.rightKeys);
          group.left = group.left.add(other.left);
          group.right = group.right.add(other.right);
        });
  }

  private Group group(long id) {
    Group group = first.computeIfAbsent(id, absent -> new Group());
    if (first.size() > MAX_GROUPS) {
      first.pollLastEntry();
    }
    return group;
  }

  public List<UnbalancedGroup> report() {
    return first.values().stream()
        .map(
            group ->
                new UnbalancedGroup(
                    group.leftKeys.keys(), group.rightKeys.keys(), group.left, group.right))
        .toList();
  }
}
