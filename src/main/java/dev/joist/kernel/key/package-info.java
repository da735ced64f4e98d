/** The layout of encoded rows, and the normalizing and checking of their keys. */
@Internal
package dev.joist.kernel.key;

import org.apache.beam.sdk.annotations.Internal;
