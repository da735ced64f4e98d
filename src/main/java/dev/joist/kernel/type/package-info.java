/** The types of columns, and the forms in which outputs and keys want their values. */
@Internal
package dev.joist.kernel.type;

import org.apache.beam.sdk.annotations.Internal;
