/** How numbers, names and users' text appear in messages. */
@Internal
package dev.joist.words;

import org.apache.beam.sdk.annotations.Internal;
