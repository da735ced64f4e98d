package dev.joist.commit;

import dev.joist.storage.Location;
import dev.joist.storage.Storage;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.s3.Requests;
import dev.joist.table.Fragment;
import dev.joist.table.TableSink;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The rows of one output: exactly the fragments that a run's manifest names.
 *
 * @param sink their format
 * @param fragments the fragments, in order
 * @param folder where the stored ones are
 */
public record FragmentSet(TableSink sink, List<Fragment> fragments, Location folder) {
  /** Returns the file of a fragment, unless it is inline. */
  Optional<Location> fileOf(Fragment fragment) {
    return fragment.blob() instanceof Blob.Stored stored
        ? Optional.of(folder.child(stored.file()))
        : Optional.empty();
  }

  /** Returns the output's one file, if tasks appended their rows to it. */
  Optional<Location> appendedFile() {
    return !fragments.isEmpty() && fragments.get(0).form() == Fragment.Form.APPENDED
        ? fileOf(fragments.get(0))
        : Optional.empty();
  }

  /** Fails if a file is gone, or holds more or less than its fragments. */
  void verify() throws IOException {
    Map<String, Long> sizes = new LinkedHashMap<>();
    for (Fragment fragment : fragments) {
      if (fragment.blob() instanceof Blob.Stored stored) {
        sizes.put(stored.file(), sizes.getOrDefault(stored.file(), 0L) + fragment.fileBytes());
      }
    }
    if (folder.isInObjectStore()) {
      Requests.forEach(sizes.entrySet(), this::verify);
    } else {
      for (Map.Entry<String, Long> size : sizes.entrySet()) {
        verify(size);
      }
    }
  }

  private void verify(Map.Entry<String, Long> size) throws IOException {
    Location file = folder.child(size.getKey());
    Storage.Status status = file.storage().status(file.path());
    if (status.kind() != Storage.Kind.FILE || status.sizeBytes() != size.getValue()) {
      throw new IOException("The staged file " + file + " is missing or incomplete");
    }
  }

  public long lengthBytes() {
    return fragments.stream().mapToLong(fragment -> fragment.blob().lengthBytes()).sum();
  }
}
