/** When two values are the same although their texts differ: as keys, and in a diff. */
@Internal
package dev.joist.equality;

import org.apache.beam.sdk.annotations.Internal;
