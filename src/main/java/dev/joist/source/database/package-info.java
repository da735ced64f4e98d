/** The source that reads a table or a query of a database, once, into scratch files. */
@Internal
package dev.joist.source.database;

import org.apache.beam.sdk.annotations.Internal;
