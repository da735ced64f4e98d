/** From a job to files, columns and strategies. Every wrong request fails here. */
@Internal
package dev.joist.plan;

import org.apache.beam.sdk.annotations.Internal;
