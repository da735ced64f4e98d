/** Finds the rows that both sides of a diff have unchanged, so that they need no shuffle. */
@Internal
package dev.joist.kernel.fingerprint;

import org.apache.beam.sdk.annotations.Internal;
