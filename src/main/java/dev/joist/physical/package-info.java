/** A physical plan: all that was decided about how a job runs. Nothing here decides anything. */
@Internal
package dev.joist.physical;

import org.apache.beam.sdk.annotations.Internal;
