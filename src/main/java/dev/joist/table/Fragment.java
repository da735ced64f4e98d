package dev.joist.table;

import dev.joist.storage.blob.Blob;
import java.io.Serializable;

/**
 * The rows that one task gave one output, in its format.
 *
 * @param blob their bytes: a few inline, or else a file of their own
 * @param fileBytes what it adds to the size of that file, by which the driver knows that it is
 *     whole
 * @param form whether they need assembling
 */
public record Fragment(Blob blob, long fileBytes, Form form) implements Serializable {
  /** What the bytes of a fragment are. */
  public enum Form {
    /** Rows that only {@link TableSink#assemble} or {@link IntermediateSink#splits} can use. */
    PARTIAL,
    /** A stored file that can be a part as it is. */
    WHOLE_FILE,
    /** Bytes somewhere in the output's one file, which all its fragments together make whole. */
    APPENDED
  }
}
