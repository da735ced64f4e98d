/** Matches rows whose values are near, and compares the rows of a diff. */
@Internal
package dev.joist.kernel.reconcile;

import org.apache.beam.sdk.annotations.Internal;
