/**
 * CSV and other delimited text, behind the interfaces of {@link dev.joist.table}.
 *
 * <p>The scanner is our own, because no library splits a file exactly, or works without making
 * strings. A compressed file, another encoding than UTF-8, or quotes with a delimiter of several
 * bytes make one split.
 */
@Internal
package dev.joist.format.delimited;

import org.apache.beam.sdk.annotations.Internal;
