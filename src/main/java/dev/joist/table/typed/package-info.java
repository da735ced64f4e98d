/** What formats share whose library decodes typed values one row after another. */
@Internal
package dev.joist.table.typed;

import org.apache.beam.sdk.annotations.Internal;
