package dev.joist.commit;

import dev.joist.job.InvalidJobException;
import dev.joist.storage.IfExists;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.Storage;
import dev.joist.storage.s3.DirectorySwap;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A place that a run writes.
 *
 * @param name its path as it was given
 * @param kind a file, a directory of parts, or a stream
 * @param location its location, canonical unless it is a stream
 * @param ifExists what happens to whatever is there
 * @param partitioned whether its parts are in {@code name=value} folders
 */
public record Destination(
    String name, Storage.Kind kind, Location location, IfExists ifExists, boolean partitioned) {
  public static final Destination STANDARD_OUTPUT =
      new Destination(
          "-", Storage.Kind.STREAM, LocationResolver.local("/dev/stdout"), IfExists.REPLACE, false);

  private static final Pattern OWN_DESCRIPTOR =
      Pattern.compile("/dev/(stdout|stderr|fd/\\d+)|/proc/self/fd/\\d+");
  private static final Pattern PART_OR_MARKER =
      Pattern.compile("part-.*|_SUCCESS|_(started|committed)_\\d+|\\.(part-.*|_SUCCESS)\\.crc");

  /** What a run writes to a destination. */
  public enum Role {
    /** Its rows, for which a name with no extension means a directory of parts. */
    RESULT,
    /** Its rows, in a directory of folders. */
    PARTITIONED_RESULT,
    /** Unmatched rows, rejects or a report. */
    SIDE_FILE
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
      return new Destination(name, Storage.Kind.STREAM, given, IfExists.REPLACE, false);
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
        role == Role.PARTITIONED_RESULT);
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
    if (kind == Storage.Kind.STREAM || !location.exists()) {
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
    if (kind == Storage.Kind.DIRECTORY) {
      checkOnlyParts(location, "");
    }
    if (!mayReplace()) {
      throw new InvalidJobException(name + " exists. Use --overwrite to replace it.");
    }
  }

  private void checkOnlyParts(Location directory, String path) throws IOException {
    for (Map.Entry<String, Storage.Status> entry :
        directory.storage().entries(directory.path()).entrySet()) {
      String child = entry.getKey();
      Storage.Kind found = entry.getValue().kind();
      if (found == Storage.Kind.FILE
          && child.equals(DirectorySwap.LOCK)
          && directory.isInObjectStore()) {
        continue;
      }
      if (partitioned && found == Storage.Kind.DIRECTORY && child.indexOf('=') > 0) {
        checkOnlyParts(directory.child(child), path + child + "/");
      } else if (!PART_OR_MARKER.matcher(child).matches() || found != Storage.Kind.FILE) {
        throw new InvalidJobException(
            name
                + " holds "
                + path
                + child
                + ", which is no part of a result, so even --overwrite does not replace it. Choose another output.");
      }
    }
  }
}
