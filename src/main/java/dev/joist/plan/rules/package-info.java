/** The named rules that decide how a job runs. Each records what it chose, and why. */
@Internal
package dev.joist.plan.rules;

import org.apache.beam.sdk.annotations.Internal;
