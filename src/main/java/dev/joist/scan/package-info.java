/** The one operator that turns the columns of any source into the rows of a join. */
@Internal
package dev.joist.scan;

import org.apache.beam.sdk.annotations.Internal;
