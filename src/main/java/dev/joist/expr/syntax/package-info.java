/** The expression language: its parser, and the trees that it gives. */
@Internal
package dev.joist.expr.syntax;

import org.apache.beam.sdk.annotations.Internal;
