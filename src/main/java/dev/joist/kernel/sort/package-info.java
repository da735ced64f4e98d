/** Sorted runs in a spill, and putting a result back in the order of its inputs. */
@Internal
package dev.joist.kernel.sort;

import org.apache.beam.sdk.annotations.Internal;
