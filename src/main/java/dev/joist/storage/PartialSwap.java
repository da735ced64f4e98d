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

  /** Names the directory, the staged one, and then the paths that move in from that. */
  private final Location journal;

  /** Names the paths that move out of the directory. Each gets its number as its name. */
  private final Location movedOut;

  /** Where the lock goes in the last rename, which makes the swap final. */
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

  /** The lock is a folder that names its owner. No rename replaces a folder that holds a file. */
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

  /** The marker comes first, so it leaves before anything else, and is put back last. */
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

  /** Adds the highest of the staged paths that the target lacks. */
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

  /** Whether old files are in the scratch folder, and nowhere else. */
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

  /** A rename that may not replace is two steps for a local file, and a kill could part them. */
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
