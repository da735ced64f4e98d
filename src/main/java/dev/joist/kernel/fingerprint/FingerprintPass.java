package dev.joist.kernel.fingerprint;

/** The three passes over the sides of a diff, in their order. One side is read twice. */
public enum FingerprintPass {
  /** Puts one side's fingerprints into the table, and passes no row on. */
  RECORD,
  /** Takes the other side's rows that have the same. */
  COMPARE,
  /** Takes their partners, by their keys alone. */
  TAKE_PARTNERS
}
