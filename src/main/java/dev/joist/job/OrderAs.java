package dev.joist.job;

/** How an as-of or a range join compares its values. */
public enum OrderAs {
  /** As exact decimals, dates and times, or IP addresses, whichever the right's first value is. */
  VALUE,
  /** As text, by its code points. */
  TEXT
}
