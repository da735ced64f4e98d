package dev.joist.table;

import dev.joist.kernel.key.RowLayout;
import java.util.List;

/**
 * A sink whose rows are taken apart again. A record is the cells that its reader needs, each after
 * its length, so they are only ever copied.
 */
public interface RecordSink extends RowSink {
  List<RowLayout.Cell> cells();
}
