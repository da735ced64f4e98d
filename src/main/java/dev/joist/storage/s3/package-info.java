/** Requests to S3 and compatible stores, by key. Only this package needs the AWS SDK. */
@Internal
package dev.joist.storage.s3;

import org.apache.beam.sdk.annotations.Internal;
