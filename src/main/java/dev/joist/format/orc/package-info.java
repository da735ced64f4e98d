/** ORC files, as inputs. */
@Internal
package dev.joist.format.orc;

import org.apache.beam.sdk.annotations.Internal;
