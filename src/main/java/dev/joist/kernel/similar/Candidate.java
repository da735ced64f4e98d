package dev.joist.kernel.similar;

import org.jspecify.annotations.Nullable;

/**
 * A right row that may be the same thing as a left row.
 *
 * @param number its number in its {@link Table}
 * @param row a {@link Row#copy} of it
 * @param twin a copy of another row that is equal to it, and would do as well
 * @param cosine that of the two rows' runs of characters, by their weights
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
record Candidate(int number, byte[] row, byte @Nullable [] twin, Values values, double cosine) {}
