/** Listing, reading and scratch files, on local disks, HDFS and S3. */
@Internal
package dev.joist.storage;

import org.apache.beam.sdk.annotations.Internal;
