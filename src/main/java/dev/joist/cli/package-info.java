/** The command: its options, job files and terminal. */
@Internal
package dev.joist.cli;

import org.apache.beam.sdk.annotations.Internal;
