/** Evaluates expressions on rows that are already in a join: on its pairs, and on its result. */
@Internal
package dev.joist.compute;

import org.apache.beam.sdk.annotations.Internal;
