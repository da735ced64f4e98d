/** The types of expressions, and vectors that hold their values for one batch of rows. */
@Internal
package dev.joist.expr.value;

import org.apache.beam.sdk.annotations.Internal;
