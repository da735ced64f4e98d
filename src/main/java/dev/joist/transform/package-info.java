/** Joins of any two keyed {@code PCollection}s. Start at {@link dev.joist.transform.Join}. */
package dev.joist.transform;
