/** The kinds of match: which right rows are candidates for a left row. */
@Internal
package dev.joist.logical.match;

import org.apache.beam.sdk.annotations.Internal;
