/** JSON Lines, and one array of objects. */
@Internal
package dev.joist.format.json;

import org.apache.beam.sdk.annotations.Internal;
