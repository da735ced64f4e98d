package dev.joist.storage.s3;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.services.s3.model.ListObjectVersionsResponse;

/**
 * Deletes scratch keys permanently. After a plain delete, a versioned bucket would keep the old
 * versions and bill for them.
 */
final class ScratchVersions {
  private record Version(String key, String id) {}

  private ScratchVersions() {}

  /** Returns false if the prefix's keys still have to be deleted in the usual way. */
  static boolean deleteAll(Bucket bucket, String prefix) throws IOException {
    try {
      if (bucket.head(prefix + Claim.NAME).filter(claim -> claim.versionId() != null).isEmpty()) {
        return false;
      }
      List<Version> objects = new ArrayList<>();
      List<Version> markers = new ArrayList<>();
      for (ListObjectVersionsResponse page : list(bucket, prefix)) {
        page.versions().forEach(one -> objects.add(new Version(one.key(), one.versionId())));
        page.deleteMarkers().forEach(one -> markers.add(new Version(one.key(), one.versionId())));
      }
      // Versions go before delete markers, since removing a marker first would bring its key back.
      Requests.forEach(objects, version -> bucket.delete(version.key(), version.id()));
      Requests.forEach(markers, version -> bucket.delete(version.key(), version.id()));
      return !bucket.hasKeysUnder(prefix);
    } catch (AccessDeniedException | RefusedRequestException refused) {
      LoggerFactory.getLogger(ScratchVersions.class)
          .warn(
              "The bucket keeps old versions of the scratch keys under {}, which cost storage."
                  + " Allow s3:ListBucketVersions and s3:DeleteObjectVersion there. With Object"
                  + " Lock, give --temp-dir in another bucket, and let a lifecycle rule expire"
                  + " noncurrent versions whose keys begin with {}.",
              bucket.uri(prefix),
              prefix.substring(0, prefix.lastIndexOf(ScratchPrefix.NAME_START))
                  + ScratchPrefix.NAME_START);
      return false;
    }
  }

  private static List<ListObjectVersionsResponse> list(Bucket bucket, String prefix)
      throws IOException {
    return bucket.call(
        prefix,
        s3 ->
            s3
                .listObjectVersionsPaginator(list -> list.bucket(bucket.name()).prefix(prefix))
                .stream()
                .toList());
  }
}
