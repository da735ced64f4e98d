/**
 * Listing, reading and scratch files, on local disks, HDFS and S3.
 *
 * <p>Beam's file systems are not used. They replace the target of a rename, know no permissions,
 * take names for globs, and live in one registry that any other pipeline in the JVM resets. Beam's
 * Hadoop module only supplies the configuration.
 */
@Internal
package dev.joist.storage;

import org.apache.beam.sdk.annotations.Internal;
