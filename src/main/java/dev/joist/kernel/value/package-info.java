/**
 * Turns typed values into text, JSON, keys and wider types, from bytes to bytes.
 *
 * <p>Types live in the plan, and a join only copies bytes. Keys are text: two typed keys are
 * spelled alike for the pair of types that meet, so missing keys, cleaning and examples work as for
 * any other.
 *
 * <p>A nested value is a tree of lengths and values, not Parquet's levels. So widening and JSON are
 * simple recursions, and files that spell one list differently need no special case.
 */
@Internal
package dev.joist.kernel.value;

import org.apache.beam.sdk.annotations.Internal;
