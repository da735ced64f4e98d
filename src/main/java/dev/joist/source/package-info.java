/** Chooses and opens the source of each input. */
@Internal
package dev.joist.source;

import org.apache.beam.sdk.annotations.Internal;
