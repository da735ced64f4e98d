/** The workers, memory and folders that a run has. */
@Internal
package dev.joist.resources;

import org.apache.beam.sdk.annotations.Internal;
