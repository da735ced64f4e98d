/** Bytes that tasks hand to each other, inline or in the files of their run. */
@Internal
package dev.joist.storage.blob;

import org.apache.beam.sdk.annotations.Internal;
