/** Range joins whose right side does not fit in memory: an external sort, and then one sweep. */
@Internal
package dev.joist.kernel.sweep;

import org.apache.beam.sdk.annotations.Internal;
