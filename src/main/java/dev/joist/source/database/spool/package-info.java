/** A database's rows in scratch files, as values of their types, and the splits that read them. */
@Internal
package dev.joist.source.database.spool;

import org.apache.beam.sdk.annotations.Internal;
