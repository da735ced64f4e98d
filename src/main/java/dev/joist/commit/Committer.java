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

  /** A committer that stages files in these scratch folders. */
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
   * Prepares the outputs staged so far for publishing, and fails if a destination is no longer
   * free. Outputs for other destinations may be staged afterwards.
   */
  void prepare() throws IOException {
    for (Destination destination : prepared.keySet()) {
      checkStillVacant(destination);
    }
    for (Map.Entry<Destination, StagedOutput> output : unprepared.entrySet()) {
      // The check comes first, because preparing copies permissions from the old output, which must
      // be of the same kind.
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
   * Publishes all prepared outputs. New files come first, since they can be taken back and
   * replacements cannot. Replacements follow in reverse order of staging, so the output that was
   * staged first is replaced last.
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

  /**
   * After a failure, removes the outputs that were newly created. Replacements cannot be undone.
   */
  public void abort() throws IOException {
    for (StagedOutput output : created) {
      output.takeBack();
    }
    created.clear();
  }
}
