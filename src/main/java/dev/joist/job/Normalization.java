package dev.joist.job;

/** A difference between keys that matching overlooks. It never changes what is written. */
public enum Normalization {
  /** Unicode spaces around the key. */
  TRIM,
  /** Letter case, in the root locale. */
  CASE,
  /** Composed and decomposed characters (NFC). */
  UNICODE,
  /** The spelling of an exact decimal: {@code 007}, {@code 7.0} and {@code 7e0} are equal. */
  NUMBER,
  /** Zero-width and other format characters. */
  INVISIBLE,
  /** Accents and strokes: {@code é} is {@code e}. */
  ACCENTS,
  /** All but letters, marks and digits. */
  PUNCTUATION,
  /**
   * {@link #INVISIBLE}, {@link #ACCENTS}, {@link #PUNCTUATION} and {@link #CASE}, and also a
   * leading "The" and trailing legal forms such as Inc and GmbH.
   */
  COMPANY,
  /**
   * Like {@link #NUMBER}, and also thousands separators, a currency sign, and negatives written as
   * {@code (49.00)} or {@code 49.00-}.
   */
  AMOUNT
}
