/** Reads one snapshot of a table whose log lists its files, whichever library read that log. */
@Internal
package dev.joist.source.lake;

import org.apache.beam.sdk.annotations.Internal;
