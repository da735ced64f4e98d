/**
 * Requests to S3 and compatible stores, by key. Only this package needs the AWS SDK.
 *
 * <p>An object store renames nothing, and one request takes as long as megabytes do. So a listing
 * supplies each file's size and version, small reads are served from large ones, and tasks never
 * append to one file.
 *
 * <p>A single output is an upload to its own key, which is completed last and on a condition. Its
 * metadata names the write, so that a repeated request is known from a rival's. {@link
 * DirectorySwap} publishes a directory, and keeps what undoes that in the run's {@link
 * ScratchPrefix}.
 */
@Internal
package dev.joist.storage.s3;

import org.apache.beam.sdk.annotations.Internal;
