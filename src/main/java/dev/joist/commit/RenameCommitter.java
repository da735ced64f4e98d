package dev.joist.commit;

import dev.joist.job.InvalidJobException;
import dev.joist.storage.IfExists;
import dev.joist.storage.Location;
import dev.joist.storage.ScratchFolder;
import dev.joist.storage.ScratchFolders;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Stages each output whole beside its destination, and then renames them all into place. */
public final class RenameCommitter implements Committer {
  private static final String SUCCESS = "_SUCCESS";

  private final ScratchFolders folders;
  private final Map<Destination, Staged> unprepared = new LinkedHashMap<>();
  private final List<Staged> prepared = new ArrayList<>();
  private final List<Staged> created = new ArrayList<>();

  private record Staged(
      Destination destination,
      ScratchFolder beside,
      Location whole,
      List<String> parts,
      Set<String> folders) {
    /** Returns where a part goes, and makes the folders above it. */
    Location newPart(String path) throws IOException {
      for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
        // Creating fails where a disk takes two names for one, which would mix their rows.
        if (folders.add(path.substring(0, slash))) {
          whole
              .storage()
              .createDirectory(whole.child(path.substring(0, slash)).path(), Storage.Access.USUAL);
        }
      }
      parts.add(whole.child(path).path());
      return whole.child(path);
    }

    Location target() {
      return destination.location();
    }

    boolean isDirectory() {
      return destination.kind() == Storage.Kind.DIRECTORY;
    }

    boolean replaces() throws IOException {
      return destination.mayReplace() && target().exists();
    }
  }

  /** A committer whose staged files go with these folders. */
  public RenameCommitter(ScratchFolders folders) {
    this.folders = folders;
  }

  @Override
  public WritableByteChannel stageFile(Destination target) throws IOException {
    Location file = staged(target).whole();
    return file.storage().create(file.path());
  }

  @Override
  public WritableByteChannel stagePart(Destination target, String part) throws IOException {
    Location file = staged(target).newPart(part);
    return file.storage().create(file.path());
  }

  @Override
  public void adoptFile(Destination target, Location file) throws IOException {
    adopt(file, staged(target), staged(target).whole());
  }

  @Override
  public void adoptPart(Destination target, String part, Location file) throws IOException {
    adopt(file, staged(target), staged(target).newPart(part));
  }

  private static void adopt(Location file, Staged output, Location as) throws IOException {
    if (file.parent().equals(output.beside().folder())) {
      file.renameTo(as, IfExists.REPLACE);
    } else {
      try (WritableByteChannel out = as.storage().create(as.path())) {
        file.storage().copy(file.path(), out);
      }
    }
  }

  private Staged staged(Destination destination) throws IOException {
    Staged output = unprepared.get(destination);
    if (output == null) {
      ScratchFolder beside = folders.in(destination.location().parent());
      output =
          new Staged(
              destination,
              beside,
              beside.folder().child("whole-" + UUID.randomUUID()),
              new ArrayList<>(),
              new HashSet<>());
      if (output.isDirectory()) {
        output.whole().storage().createDirectory(output.whole().path(), Storage.Access.USUAL);
      }
      unprepared.put(destination, output);
    }
    return output;
  }

  @Override
  public void prepare() throws IOException {
    for (Staged output : prepared) {
      checkStillVacant(output.destination());
    }
    for (Staged output : unprepared.values()) {
      // First, since something of another kind would be no model of permissions.
      checkStillVacant(output.destination());
      if (output.isDirectory()) {
        output.newPart(SUCCESS).create().close();
        output.whole().storage().share(output.parts(), modelPart(output.target()).path());
      }
      if (!output.isDirectory() || output.target().exists()) {
        output.whole().storage().share(List.of(output.whole().path()), output.target().path());
      }
      prepared.add(output);
    }
    unprepared.clear();
  }

  /** The new parts take after the first of the old. */
  private static Location modelPart(Location directory) throws IOException {
    for (String name : directory.exists() ? directory.list() : List.<String>of()) {
      if (name.startsWith("part-") || name.contains("=")) {
        return name.contains("=") && directory.child(name).kind() == Storage.Kind.DIRECTORY
            ? modelPart(directory.child(name))
            : directory.child(name);
      }
    }
    return directory.child("part-");
  }

  private static void checkStillVacant(Destination destination) throws IOException {
    if (!destination.mayReplace() && destination.location().exists()) {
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

  /** A new file can be taken back, but a replacement cannot, so those come last. */
  @Override
  public void commit() throws IOException {
    List<Staged> order = new ArrayList<>();
    int replacements = 0;
    for (Staged output : prepared) {
      order.add(order.size() - replacements, output);
      replacements += output.replaces() ? 1 : 0;
    }
    for (Staged output : order) {
      rename(output);
    }
  }

  private void rename(Staged output) throws IOException {
    Location target = output.target();
    boolean replacing = output.replaces();
    try {
      if (output.isDirectory() && replacing) {
        output.beside().replaceDirectory(output.whole(), target);
      } else {
        createDirectories(target.parent());
        output
            .whole()
            .renameTo(
                target, output.isDirectory() ? IfExists.FAIL : output.destination().ifExists());
      }
    } catch (FileAlreadyExistsException taken) {
      throw lostRace(output.destination());
    }
    if (!replacing) {
      created.add(output);
    }
  }

  private static void createDirectories(Location directory) throws IOException {
    if (!directory.exists()) {
      createDirectories(directory.parent());
      try {
        directory.storage().createDirectory(directory.path(), Storage.Access.USUAL);
      } catch (FileAlreadyExistsException madeMeanwhile) {
        // By another run, which is as good.
      }
    }
  }

  @Override
  public void abort() throws IOException {
    for (Staged output : created) {
      output.target().renameTo(output.whole(), IfExists.REPLACE);
    }
    created.clear();
  }
}
