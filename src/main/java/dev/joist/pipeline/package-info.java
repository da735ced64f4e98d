/** The Beam transforms of the file join. */
@Internal
package dev.joist.pipeline;

import org.apache.beam.sdk.annotations.Internal;
