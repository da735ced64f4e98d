package dev.joist.resources;

import static java.util.Objects.requireNonNullElse;

import dev.joist.commit.Destination;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.ScratchFolders;
import dev.joist.storage.Storage;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Where a run keeps its scratch files and its staged output. Folders are made when asked for. */
public final class RunFolders {
  private final ScratchFolders scratchFolders;
  private final Location temp;
  private final boolean tempGiven;
  private final boolean remote;
  private final Destination output;
  private final @Nullable Location besideOutput;

  public RunFolders(
      ScratchFolders scratchFolders,
      Job job,
      LocationResolver resolver,
      Destination output,
      Workers workers)
      throws IOException {

    this.scratchFolders = scratchFolders;
    this.output = output;
    remote = workers.isRemote();
    String given = job.tempDir();
    tempGiven = given != null;
    temp =
        given == null
            ? LocationResolver.local(System.getProperty("java.io.tmpdir"))
            : resolver.locate(given);
    Storage.Kind kind = tempGiven ? temp.kind() : Storage.Kind.DIRECTORY;
    // In an object store an empty directory does not exist.
    if (kind != Storage.Kind.DIRECTORY
        && !(kind == Storage.Kind.NOTHING && temp.isInObjectStore())) {
      throw new InvalidJobException(
          "--temp-dir " + given + " is not a directory. Create it first.");
    }
    besideOutput = output.kind() == Storage.Kind.STREAM ? null : output.location().parent();
    if (remote && !tempGiven && besideOutput == null) {
      throw new InvalidJobException(
          "On a cluster the workers need shared storage to write to. Give -o or --temp-dir there.");
    }
  }

  /**
   * Returns the folder for stored blocks and intermediate results, which are not needed once the
   * pipeline has ended.
   */
  public Location blocks() throws IOException {
    return scratch().child("blocks");
  }

  /** Holds the blocks, and copies of streams and of members of ZIPs. Several threads may ask. */
  public synchronized Location scratch() throws IOException {
    return (remote && !tempGiven ? output.stagingFolder(scratchFolders) : scratchFolders.in(temp))
        .folder();
  }

  /** Returns whether what will be published is staged in an object store. */
  public boolean stagesInObjectStore() {
    return requireNonNullElse(besideOutput, temp).isInObjectStore();
  }

  /**
   * Returns the folder for staged outputs and the manifest. It is beside the output where possible,
   * so that publishing is a rename.
   */
  public Location staging() throws IOException {
    boolean outputMayBeUnshared =
        remote
            && tempGiven
            && besideOutput != null
            && !besideOutput.storage().equals(temp.storage());
    return besideOutput == null || outputMayBeUnshared
        ? scratch()
        : output.stagingFolder(scratchFolders).folder();
  }
}
