/** The values that range and band joins compare: how they are parsed, sorted and searched. */
@Internal
package dev.joist.kernel.compare;

import org.apache.beam.sdk.annotations.Internal;
