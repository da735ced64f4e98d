/** Opens a job's inputs and outputs, and turns its logical plan into a physical plan. */
@Internal
package dev.joist.plan;

import org.apache.beam.sdk.annotations.Internal;
