/**
 * Joins of any two {@code PCollection}s. Start at {@link dev.joist.transform.Join} if they are
 * keyed, or at {@link dev.joist.transform.RowJoin} if they have schemas.
 */
package dev.joist.transform;
