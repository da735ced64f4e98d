/** Turns typed values into text, JSON, keys and wider types, from bytes to bytes. */
@Internal
package dev.joist.kernel.value;

import org.apache.beam.sdk.annotations.Internal;
