/** Values that are compared by order: how they are read, sorted and searched. */
@Internal
package dev.joist.kernel.compare;

import org.apache.beam.sdk.annotations.Internal;
