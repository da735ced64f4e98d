/** Finds the files of an Iceberg table and their deleted rows, with Iceberg's own library. */
@Internal
package dev.joist.source.iceberg;

import org.apache.beam.sdk.annotations.Internal;
