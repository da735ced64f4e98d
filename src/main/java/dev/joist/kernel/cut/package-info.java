/** Cutting a join on order that has no key into ranges of values, which tasks join apart. */
@Internal
package dev.joist.kernel.cut;

import org.apache.beam.sdk.annotations.Internal;
