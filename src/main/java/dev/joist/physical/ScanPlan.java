package dev.joist.physical;

import dev.joist.kernel.key.RowLayout;
import dev.joist.logical.ScanNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one input is read.
 *
 * @param node the input
 * @param layout how its join wants its rows
 * @param taskBytes the data that one task reads
 * @param askedBytes the size that the user gave in place of that, if any
 * @param splitting how its files are cut
 * @param decisions what the rules decided about it
 */
public record ScanPlan(
    ScanNode node,
    RowLayout layout,
    long taskBytes,
    @Nullable Long askedBytes,
    Splitting splitting,
    List<Decision> decisions) {
  /** Returns its tasks. They are not kept, as they may name many files. */
  public List<ScanTask> tasks() {
    return ScanTask.ofInput(node.number(), node.source(), taskBytes, askedBytes, splitting);
  }
}
