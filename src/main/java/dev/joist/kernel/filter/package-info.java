/** Finding the rows that cannot match before they are shuffled. */
@Internal
package dev.joist.kernel.filter;

import org.apache.beam.sdk.annotations.Internal;
