/** What one pass over an input keeps of it, in bounded memory. */
@Internal
package dev.joist.kernel.sample;

import org.apache.beam.sdk.annotations.Internal;
