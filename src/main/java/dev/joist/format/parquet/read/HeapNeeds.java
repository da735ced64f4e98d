package dev.joist.format.parquet.read;

import dev.joist.job.RunFailedException;
import dev.joist.words.Phrases;

/**
 * Turns an {@link OutOfMemoryError} into a message that says which property of a file caused it,
 * and how much heap would be enough.
 */
final class HeapNeeds {
  /** The heap that one column takes for its decoders and vectors, including those of the join. */
  static final int BYTES_PER_COLUMN = 5 << 10;

  /** A row is copied on its way to an output, into buffers that grow in steps. */
  private static final int COPIES_OF_ROW = 8;

  /**
   * The heap that one byte of footer takes once decoded, if the footer is mostly a schema and one
   * row group.
   */
  private static final int BYTES_PER_FOOTER_BYTE = 20;

  private HeapNeeds() {}

  static RunFailedException ofFooter(String file, long footerBytes, OutOfMemoryError full) {
    return blame(
        file + " has a Parquet footer of " + Phrases.size(footerBytes),
        footerBytes * BYTES_PER_FOOTER_BYTE,
        full);
  }

  static RunFailedException ofRows(String file, int leaves, long rowBytes, OutOfMemoryError full) {
    return blame(
        "%s has %s to read, and rows of about %s"
            .formatted(file, Phrases.count(leaves, "column"), Phrases.size(rowBytes)),
        (long) leaves * BYTES_PER_COLUMN + rowBytes * COPIES_OF_ROW,
        full);
  }

  /** Throws the error itself if the file takes too little of the heap to be its cause. */
  private static RunFailedException blame(String cause, long taskBytes, OutOfMemoryError full) {
    long heap = Runtime.getRuntime().maxMemory();
    long needed = taskBytes * PageMemory.expectedTasks();
    if (needed < heap / 3) {
      throw full;
    }
    long enough = 2 * Long.highestOneBit(Math.max(heap * 3 / 2, needed * 3 / 2));
    return new RunFailedException(
        "Out of memory: %s. That takes about %s in each task. Give Java more, such as with JAVA_OPTS=-Xmx%dm."
            .formatted(cause, Phrases.size(taskBytes), enough >> 20),
        full);
  }
}
