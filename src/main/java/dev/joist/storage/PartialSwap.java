package dev.joist.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.InvalidJobException;
import dev.joist.storage.s3.DirectorySwap;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Replaces some of a directory's folders and files, and never touches the rest. That takes many
 * renames, so the directory is locked, and has no {@code _SUCCESS} until the last. A journal in the
 * scratch folder lets this run undo them after a failure, or a later run after a kill.
 */
final class PartialSwap {
  private static final String SEPARATOR = "\0";

  private final Location scratch;
  private final Location work;

  /**
   * The journal: the names of the target and the staged directory, followed by the paths that move
   * from the staged directory into the target.
   */
  private final Location journal;

  /**
   * The list of the paths that move out of the target. Each is set aside under its index in the
   * list.
   */
  private final Location movedOut;

  /** Where the last rename moves the lock. Once this exists, the swap is final. */
  private final Location unlocked;

  /** A swap in a directory beside this scratch folder. */
  PartialSwap(Location scratch) {
    this.scratch = scratch;
    work = scratch.child("swap");
    journal = work.child("in");
    movedOut = work.child("out");
    unlocked = work.child("unlocked");
  }

  /**
   * Moves all of a staged directory, which is in the scratch folder, into the target.
   *
   * @param replaced the paths that must leave the target first, if they are there
   */
  void publish(Location staged, Location target, Collection<String> replaced) throws IOException {
    scratch.storage().createDirectory(work.path(), Storage.Access.OWNER_ONLY);
    List<String> entries = new ArrayList<>(List.of(target.name(), staged.name()));
    write(journal, entries);
    lock(target);
    List<String> leaving = existing(target, replaced);
    write(movedOut, leaving);
    for (int number = 0; number < leaving.size(); number++) {
      move(target.child(leaving.get(number)), aside(number));
    }
    List<String> arriving = new ArrayList<>();
    addMissing(staged, target, "", arriving);
    arriving.remove(DirectorySwap.SUCCESS);
    arriving.add(DirectorySwap.SUCCESS);
    entries.addAll(arriving);
    write(journal, entries);
    for (String path : arriving) {
      move(staged.child(path), target.child(path));
    }
    move(target.child(DirectorySwap.LOCK), unlocked);
    force(target);
  }

  /**
   * Locks the target by renaming a folder into it, which holds a file named after the owner. This
   * is exclusive, because a rename never replaces a folder that has entries.
   */
  private void lock(Location target) throws IOException {
    Location lock = work.child("lock");
    scratch.storage().createDirectory(lock.path(), Storage.Access.USUAL);
    lock.child(scratch.name()).create().close();
    try {
      lock.renameTo(target.child(DirectorySwap.LOCK), IfExists.FAIL);
    } catch (FileAlreadyExistsException locked) {
      throw new InvalidJobException(
          "Another run is writing " + target + ". Run this one when it has ended.");
    }
  }

  /**
   * Returns those of the paths that exist in the target. {@code _SUCCESS} comes first, so that it
   * is moved out first and restored last.
   */
  private static List<String> existing(Location target, Collection<String> paths)
      throws IOException {
    Set<String> ordered = new LinkedHashSet<>(List.of(DirectorySwap.SUCCESS));
    ordered.addAll(paths);
    List<String> existing = new ArrayList<>();
    for (String path : ordered) {
      if (target.child(path).exists()) {
        existing.add(path);
      }
    }
    return existing;
  }

  /**
   * Adds the topmost staged paths that the target lacks, so that a new folder moves in one rename.
   */
  private static void addMissing(Location staged, Location target, String above, List<String> paths)
      throws IOException {
    for (String name : staged.list()) {
      if (!target.child(name).exists()) {
        paths.add(above + name);
      } else if (staged.child(name).kind() == Storage.Kind.DIRECTORY) {
        addMissing(staged.child(name), target.child(name), above + name + "/", paths);
      } else {
        throw new FileAlreadyExistsException(target.child(name).toString());
      }
    }
  }

  /**
   * Returns whether a swap began and did not finish. The scratch folder may then hold the only copy
   * of old files.
   */
  boolean isUnfinished() throws IOException {
    return journal.exists() && !unlocked.exists();
  }

  /** Puts the directory back as it was, unless the swap was final. It may be repeated. */
  void undo() throws IOException {
    if (!isUnfinished()) {
      return;
    }
    List<String> entries = read(journal);
    Location target = scratch.parent().child(entries.get(0));
    Location staged = scratch.child(entries.get(1));
    // If someone has removed the lock, then what is in the directory may be a later result.
    boolean locked = target.child(DirectorySwap.LOCK).child(scratch.name()).exists();
    for (int at = entries.size() - 1; locked && at >= 2; at--) {
      moveIfVacant(target.child(entries.get(at)), staged.child(entries.get(at)));
    }
    List<String> left = movedOut.exists() ? read(movedOut) : List.of();
    for (int number = left.size() - 1; number >= 0 && target.exists(); number--) {
      moveIfVacant(aside(number), target.child(left.get(number)));
    }
    if (locked) {
      move(target.child(DirectorySwap.LOCK), unlocked);
    }
  }

  private Location aside(int number) {
    return work.child(Integer.toString(number));
  }

  private static void moveIfVacant(Location from, Location to) throws IOException {
    if (from.exists() && !to.exists()) {
      move(from, to);
    }
  }

  /**
   * Renames with {@code REPLACE}, which is atomic. Without it a local file is linked and then
   * deleted, and a kill between the two would leave both names.
   */
  private static void move(Location from, Location to) throws IOException {
    from.renameTo(to, IfExists.REPLACE);
  }

  private void write(Location file, List<String> entries) throws IOException {
    Location draft = work.child("draft");
    try (OutputStream out = draft.create()) {
      out.write(String.join(SEPARATOR, entries).getBytes(UTF_8));
    }
    force(draft);
    move(draft, file);
    force(work);
  }

  private static List<String> read(Location file) throws IOException {
    try (InputStream in = file.open(0)) {
      String text = new String(in.readAllBytes(), UTF_8);
      return text.isEmpty() ? List.of() : List.of(text.split(SEPARATOR));
    }
  }

  private static void force(Location written) throws IOException {
    ((FileStore) written.storage()).force(written.path());
  }
}
