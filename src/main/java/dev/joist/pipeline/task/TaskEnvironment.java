package dev.joist.pipeline.task;

import dev.joist.kernel.fingerprint.FingerprintTable;
import dev.joist.resources.MemoryPool;
import dev.joist.storage.blob.Blob;
import dev.joist.table.FragmentWriter;
import dev.joist.table.LineIndex;
import dev.joist.table.SharedTexts;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * What the tasks of one pipeline can reach besides their elements. Tasks ask it for what they need,
 * and never which runner they are on. Thread-safe.
 */
public interface TaskEnvironment extends Closeable {
  /** Returns the meter that tasks report progress to. Outside the driver's JVM, nobody reads it. */
  ProgressMeter meter();

  /** Returns the tables and filters that the tasks of this JVM load once. */
  SharedValues shared();

  /**
   * Returns how many threads one task may use for a step that all the others wait for. It is one
   * where a table must come out the same in several JVMs.
   */
  int idleThreads();

  /** Returns where a task gets the memory for the tables of its partitions. */
  MemoryPool tableMemory();

  /**
   * Returns the lines that the splits of one file have counted. Only for a plan whose splits guess
   * their boundaries.
   */
  LineIndex lines(int input, int file);

  /** Returns the texts that several splits unpack together. Only for such a plan too. */
  SharedTexts texts();

  /**
   * Returns the fingerprints of about so many rows, for the job's diff. Only for a plan that has
   * such.
   */
  FingerprintTable fingerprints(long rows);

  /** Lets go of those, once every row has been read. */
  void releaseFingerprints();

  /**
   * Adds to the rows that a join has made. Returns those of all its tasks, as far as they are known
   * here.
   */
  long addOutputRows(int join, long rows);

  /**
   * Returns a writer that appends to the one file of a join's result, if the plan has such a file.
   */
  Optional<FragmentWriter> appendToResult(int join, TaskOutput.OutputOrder order);

  /** Returns whether a scratch file is deleted as soon as all its blocks are discarded. */
  boolean deletesBlocksEarly();

  /** Keeps a block's file until the block is discarded. */
  void retain(Blob.Stored block);

  /** Says that no step will read these blocks again. */
  void discard(List<? extends Blob> blocks) throws IOException;

  /** Hands the sum of all results from the pipeline's last step to the driver. */
  void putManifest(TaskResult sum) throws IOException;

  /** Returns that sum, on the driver, once the pipeline has ended. */
  TaskResult manifest() throws IOException;
}
