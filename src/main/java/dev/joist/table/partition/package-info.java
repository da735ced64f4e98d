/** Folders that are named for the values of their rows, as Hive lays them out. */
@Internal
package dev.joist.table.partition;

import org.apache.beam.sdk.annotations.Internal;
