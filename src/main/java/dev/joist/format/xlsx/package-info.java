/** Excel workbooks, read and written as streams. */
@Internal
package dev.joist.format.xlsx;

import org.apache.beam.sdk.annotations.Internal;
