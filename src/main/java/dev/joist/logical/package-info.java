/**
 * A job, bound once to its inputs: a typed graph of scans, joins and writes. It says what is
 * computed, never how.
 */
@Internal
package dev.joist.logical;

import org.apache.beam.sdk.annotations.Internal;
