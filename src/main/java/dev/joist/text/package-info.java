/** Delimited text, in and out. No Beam. */
@Internal
package dev.joist.text;

import org.apache.beam.sdk.annotations.Internal;
