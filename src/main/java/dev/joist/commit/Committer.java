package dev.joist.commit;

import static java.util.Objects.requireNonNull;

import dev.joist.job.InvalidJobException;
import dev.joist.storage.ObjectStore;
import dev.joist.storage.ScratchFolder;
import dev.joist.storage.ScratchFolders;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Makes outputs appear whole, and only once a run has succeeded. For one run, on the driver's
 * thread.
 */
public final class Committer {
  private final ScratchFolders folders;
  private final Map<Destination, StagedOutput> unprepared = new LinkedHashMap<>();
  private final Map<Destination, StagedOutput> prepared = new LinkedHashMap<>();
  private final List<StagedOutput> created = new ArrayList<>();

  /** A committer whose staged files go with these folders. */
  public Committer(ScratchFolders folders) {
    this.folders = folders;
  }

  /** Returns what has been staged for a destination, which may be nothing yet. */
  StagedOutput staged(Destination destination) throws IOException {
    StagedOutput output = unprepared.get(destination);
    if (output == null) {
      ScratchFolder beside = destination.stagingFolder(folders);
      Optional<ObjectStore.Scratch> objects = beside.inObjectStore();
      output =
          objects.isPresent()
              ? new UploadedOutput(destination, beside.folder(), objects.get())
              : new RenamedOutput(destination, beside);
      unprepared.put(destination, output);
    }
    return output;
  }

  /**
   * Ends what has been staged so far, and fails if its destinations are no longer free. More may be
   * staged afterwards, for other destinations.
   */
  void prepare() throws IOException {
    for (Destination destination : prepared.keySet()) {
      checkStillVacant(destination);
    }
    for (Map.Entry<Destination, StagedOutput> output : unprepared.entrySet()) {
      // First, since something of another kind would be no model of permissions.
      checkStillVacant(output.getKey());
      output.getValue().prepare();
    }
    prepared.putAll(unprepared);
    unprepared.clear();
  }

  private static void checkStillVacant(Destination destination) throws IOException {
    if (!destination.mayReplace() && destination.exists()) {
      throw lostRace(destination);
    }
    destination.checkVacant();
  }

  private static InvalidJobException lostRace(Destination destination) {
    return new InvalidJobException(
        destination.name()
            + " exists: something else, perhaps another run, made it while this join ran. Use"
            + " --overwrite to replace it.");
  }

  private static boolean replaces(Destination destination) throws IOException {
    return destination.mayReplace() && destination.exists();
  }

  /**
   * Puts all that was prepared in place. A new file can be taken back, but a replacement cannot, so
   * those come last, and what was staged first is the last of them.
   */
  public void commit() throws IOException {
    List<Destination> order = new ArrayList<>();
    int replacements = 0;
    for (Destination destination : prepared.keySet()) {
      order.add(order.size() - replacements, destination);
      replacements += replaces(destination) ? 1 : 0;
    }
    for (Destination destination : order) {
      StagedOutput output = requireNonNull(prepared.get(destination));
      boolean replacing = replaces(destination);
      try {
        output.publish(replacing);
      } catch (FileAlreadyExistsException taken) {
        throw lostRace(destination);
      }
      if (!replacing) {
        created.add(output);
      }
    }
  }

  /** After a failure of any of the above, takes back whatever can be. */
  public void abort() throws IOException {
    for (StagedOutput output : created) {
      output.takeBack();
    }
    created.clear();
  }
}
