/** Keys, rows as bytes, the hash table and the expansion. No Beam, and no files. */
@Internal
package dev.joist.kernel;

import org.apache.beam.sdk.annotations.Internal;
