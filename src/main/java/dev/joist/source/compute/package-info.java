/** Sources that wrap another: they unpivot it, or type, filter and compute its columns. */
@Internal
package dev.joist.source.compute;

import org.apache.beam.sdk.annotations.Internal;
