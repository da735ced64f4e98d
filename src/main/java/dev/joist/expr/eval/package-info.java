/** Checks the types of expressions, and evaluates them for a batch of rows at a time. */
@Internal
package dev.joist.expr.eval;

import org.apache.beam.sdk.annotations.Internal;
