/** Applies changes to the rows of a base, for {@code joist apply}. */
@Internal
package dev.joist.patch;

import org.apache.beam.sdk.annotations.Internal;
