package dev.joist.commit;

import dev.joist.job.InvalidJobException;
import dev.joist.storage.Location;
import dev.joist.storage.ScratchFolder;
import dev.joist.storage.Storage;
import dev.joist.storage.s3.DirectorySwap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What an earlier result left in a directory that is about to be replaced. */
final class OldDirectory {
  /**
   * The name of a part file. Hadoop puts the kind of task before the number, and Spark adds its
   * job's id, a bucket and a counter. Only known extensions match, since a file such as {@code
   * part-10442.pdf} may be a user's own.
   */
  private static final String PART =
      "part-([mr]-)?\\d{5,}"
          + "((-tid-\\d+)?-\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}([-_]\\d+)*)?"
          + "([-.]c\\d{3,})?"
          + "(\\.(csv|tsv|txt|jsonl?|parquet|xlsx|avro|orc|xml"
          + "|gz|bz2|zst|zstd|xz|lz4|lz4raw|lz4hadoop|deflate|zlib|snappy|lzo|lzo_deflate|br))*";

  private static final Pattern PART_NAME = Pattern.compile(PART);
  private static final Pattern MARKER_NAME =
      Pattern.compile("_SUCCESS|_(started|committed)_\\d+|\\.(" + PART + "|_SUCCESS)\\.crc");

  private final Destination destination;
  private final List<String> partitions = new ArrayList<>();
  private final List<String> ownFiles = new ArrayList<>();

  /** Looks through the directory, if there is one, and refuses one that holds anything else. */
  OldDirectory(Destination destination) throws IOException {
    this.destination = destination;
    if (destination.location().kind() == Storage.Kind.DIRECTORY) {
      survey(destination.location(), "");
    }
  }

  /** Returns the paths of the {@code name=value} folders that hold parts. */
  List<String> partitions() {
    return partitions;
  }

  /** Returns the names of the parts and markers that are in no folder. */
  List<String> ownFiles() {
    return ownFiles;
  }

  static boolean isPart(String name) {
    return PART_NAME.matcher(name).matches();
  }

  private void survey(Location directory, String folder) throws IOException {
    Map<String, Storage.Status> entries = directory.storage().entries(directory.path());
    if (!folder.isEmpty() && entries.keySet().stream().anyMatch(OldDirectory::isPart)) {
      partitions.add(folder);
    }
    for (Map.Entry<String, Storage.Status> entry : entries.entrySet()) {
      String name = entry.getKey();
      String path = folder.isEmpty() ? name : folder + "/" + name;
      Storage.Kind kind = entry.getValue().kind();
      if (directory.isInObjectStore()
          && ((path.equals(DirectorySwap.LOCK) && kind == Storage.Kind.FILE)
              || ScratchFolder.isName(path))) {
        // Publishing touches neither the lock nor scratch keys.
        continue;
      }
      if (kind == Storage.Kind.DIRECTORY && name.indexOf('=') > 0) {
        survey(directory.child(name), path);
      } else if (kind == Storage.Kind.DIRECTORY && path.equals(DirectorySwap.LOCK)) {
        throw new InvalidJobException(
            ("%s holds %s, so something else is writing it, or was killed while it did. Wait for"
                    + " it, or run it again on the same machine.")
                .formatted(destination.name(), path));
      } else if (kind == Storage.Kind.FILE
          && (isPart(name) || MARKER_NAME.matcher(name).matches())) {
        if (folder.isEmpty()) {
          ownFiles.add(name);
        }
      } else {
        throw new InvalidJobException(
            ("%s holds %s, which is no part of a result, so even --overwrite does not replace it."
                    + " Choose another output.")
                .formatted(destination.name(), path));
      }
    }
  }
}
