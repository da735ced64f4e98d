/** Matching in groups: rows with several keys, groups whose totals agree, and sets that add up. */
@Internal
package dev.joist.kernel.settle;

import org.apache.beam.sdk.annotations.Internal;
