/**
 * JSON Lines, arrays of objects, and documents that hold such arrays.
 *
 * <p>A file is read twice, since any row may bring a new name or kind of value. The first pass also
 * gives each split its line.
 */
@Internal
package dev.joist.format.json;

import org.apache.beam.sdk.annotations.Internal;
