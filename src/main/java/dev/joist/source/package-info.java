/** Lists and opens the files of an input, and makes one table of them. */
@Internal
package dev.joist.source;

import org.apache.beam.sdk.annotations.Internal;
