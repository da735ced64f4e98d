package dev.joist.kernel.pass;

import dev.joist.kernel.key.RowLayout;
import java.io.Serializable;

/**
 * How the rows of one side go from a pass to the next.
 *
 * @param stored their layout in the earlier pass
 * @param keptCells how many cells they begin with alike in both
 * @param sharedCells how many the later pass does not make itself. Those after the kept begin
 *     empty.
 */
public record Handover(RowLayout stored, int keptCells, int sharedCells, PendingValues pending)
    implements Serializable {}
