package dev.joist.kernel.fingerprint;

import dev.joist.kernel.key.RowSieve;

/**
 * One task's part in a pass that takes equal rows out of a diff. A row whose key is missing or
 * rounded has counts of its own, so it is left to the join.
 */
public interface FingerprintSieve extends RowSieve {
  /** Ends the task's part, and returns how many rows it has taken. */
  long finish();
}
