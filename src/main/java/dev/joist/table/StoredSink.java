package dev.joist.table;

import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.RowTarget;
import dev.joist.storage.Location;
import java.io.IOException;
import java.util.List;

/** Rows that the same run reads back. */
public interface StoredSink extends RowSink {
  /** Cuts a fragment, in the folder that it was written to, into splits of about this size. */
  List<StoredSplit> splits(Location folder, Fragment fragment, long targetBytes) throws IOException;

  /** Returns the kind that its fragments are filed under, if it takes the rows of this kind. */
  default OutputKind filedAs(OutputKind kind) {
    return kind;
  }

  /** Returns what writes the rows of a join's output to the buffer that feeds a fragment. */
  default RowTarget target(OutputKind kind, JoinCondition condition, RowBuffer fragment) {
    return fragment;
  }
}
