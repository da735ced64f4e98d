/** Where a job writes, and the guards that keep its outputs off its inputs and off other files. */
@Internal
package dev.joist.output;

import org.apache.beam.sdk.annotations.Internal;
