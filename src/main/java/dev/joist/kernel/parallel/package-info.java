/** Threads for the steps that all tasks wait for, such as planning and building a shared table. */
@Internal
package dev.joist.kernel.parallel;

import org.apache.beam.sdk.annotations.Internal;
