package dev.joist.commit;

import dev.joist.job.InvalidJobException;
import dev.joist.job.OtherPartitions;
import dev.joist.storage.IfExists;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.ScratchFolder;
import dev.joist.storage.ScratchFolders;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A place that a run writes.
 *
 * @param name its path as it was given
 * @param kind a file, a directory of parts, or a stream
 * @param location its location, canonical unless it is a stream
 * @param ifExists what happens to whatever is there
 * @param partitioned whether its parts are in {@code name=value} folders
 * @param otherPartitions what becomes of old partitions that it lacks, if the user has said
 */
public record Destination(
    String name,
    Storage.Kind kind,
    Location location,
    IfExists ifExists,
    boolean partitioned,
    @Nullable OtherPartitions otherPartitions) {
  public static final Destination STANDARD_OUTPUT =
      stream("-", LocationResolver.local("/dev/stdout"));

  private static final Pattern OWN_DESCRIPTOR =
      Pattern.compile("/dev/(stdout|stderr|fd/\\d+)|/proc/self/fd/\\d+");

  /** What a run writes to a destination. */
  public enum Role {
    /** The result. A name with no extension means a directory of parts. */
    RESULT,
    /** The result, as a directory of {@code name=value} folders. */
    PARTITIONED_RESULT,
    /** Unmatched rows, rejects or a report. */
    SIDE_FILE
  }

  private static Destination stream(String name, Location location) {
    return new Destination(name, Storage.Kind.STREAM, location, IfExists.REPLACE, false, null);
  }

  boolean mayReplace() {
    return ifExists == IfExists.REPLACE;
  }

  /**
   * Returns the destination that a path means.
   *
   * @param role what is written there
   */
  public static Destination of(String name, LocationResolver resolver, Role role, IfExists ifExists)
      throws IOException {
    Destination destination = locate(name, resolver, role, ifExists);
    if (role == Role.PARTITIONED_RESULT && destination.kind() != Storage.Kind.DIRECTORY) {
      throw new InvalidJobException(
          "--partition-by writes a directory. Give -o a name that has no extension, or ends in /.");
    }
    return destination;
  }

  private static Destination locate(
      String name, LocationResolver resolver, Role role, IfExists ifExists) throws IOException {
    if (name.equals("-")) {
      return STANDARD_OUTPUT;
    }
    Location given = resolver.locate(name);
    if (given.kind() == Storage.Kind.STREAM || OWN_DESCRIPTOR.matcher(given.toString()).matches()) {
      return stream(name, given);
    }
    boolean directory =
        name.endsWith("/") || (role != Role.SIDE_FILE && given.name().lastIndexOf('.') <= 0);
    if (directory && role == Role.SIDE_FILE) {
      throw new InvalidJobException(name + " must name a file, not a directory.");
    }
    return new Destination(
        name,
        directory ? Storage.Kind.DIRECTORY : Storage.Kind.FILE,
        given.canonical(),
        ifExists,
        role == Role.PARTITIONED_RESULT,
        null);
  }

  /**
   * Returns a copy with the user's {@code --other-partitions} choice, if any. It refuses a choice
   * that cannot apply here.
   */
  public Destination withOtherPartitions(@Nullable OtherPartitions choice) {
    if (choice == OtherPartitions.KEEP && !partitioned) {
      throw new InvalidJobException(
          "--other-partitions keep replaces only the result's own partitions, and it has none. Give --partition-by too.");
    }
    if (choice != null && kind != Storage.Kind.DIRECTORY) {
      throw new InvalidJobException(
          "--other-partitions applies only where -o names a directory. Leave it out.");
    }
    return new Destination(name, kind, location, ifExists, partitioned, choice);
  }

  /**
   * Returns the scratch folder in which a file or a directory is staged, and makes it if need be.
   */
  public ScratchFolder stagingFolder(ScratchFolders folders) throws IOException {
    return kind == Storage.Kind.DIRECTORY
        ? folders.forDirectory(location)
        : folders.in(location.parent());
  }

  /**
   * Returns whether something is at the destination. In an object store, a directory that holds
   * only scratch keys does not count.
   */
  boolean exists() throws IOException {
    Storage.Kind found = location.kind();
    return (found == Storage.Kind.DIRECTORY && kind == found && location.isInObjectStore())
        ? !location.list().stream().allMatch(ScratchFolder::isName)
        : found != Storage.Kind.NOTHING;
  }

  /** Refuses a place that a rename cannot, or must not, put something else in. */
  public void checkReplaceable() throws IOException {
    if (kind == Storage.Kind.STREAM || !location.exists()) {
      return;
    }
    String why = location.storage().whyIrreplaceable(location.path());
    if (why != null) {
      throw new InvalidJobException(
          "%s is %s, which a result cannot take the place of. %s."
              .formatted(
                  name,
                  why,
                  location.kind() == Storage.Kind.DIRECTORY
                      ? "Write inside it, such as to "
                          + name.replaceAll("/+$", "")
                          + "/result"
                          + (kind == Storage.Kind.DIRECTORY ? "/" : ".csv")
                      : "Mount its directory instead"));
    }
  }

  /** Refuses to replace anything but an earlier output, and that only if asked to. */
  public void checkVacant() throws IOException {
    if (kind == Storage.Kind.STREAM || !exists()) {
      return;
    }
    if (location.kind() != kind) {
      throw new InvalidJobException(
          kind == Storage.Kind.FILE
              ? name + " is a directory, and this would be one file. Choose another name."
              : name
                  + " is a file, and a name with no extension means a directory of parts, which"
                  + " even --overwrite does not put in its place. Choose another name.");
    }
    OldDirectory old = kind == Storage.Kind.DIRECTORY ? new OldDirectory(this) : null;
    if (!mayReplace()) {
      throw new InvalidJobException(name + " exists. Use --overwrite to replace it.");
    }
    // An unpartitioned result can be checked now. A partitioned one is checked later, when its
    // partitions are known.
    if (old != null && !partitioned) {
      new PartitionChange(this, old, List.of(), List.of()).check();
    }
  }
}
