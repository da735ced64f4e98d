/** The grouping and the product loop that the public transform and the file join share. */
@Internal
package dev.joist.grouping;

import org.apache.beam.sdk.annotations.Internal;
