/** Avro's container files, as inputs. */
@Internal
package dev.joist.format.avro;

import org.apache.beam.sdk.annotations.Internal;
