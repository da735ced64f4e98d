package dev.joist.storage;

import static dev.joist.storage.HiddenNames.isHidden;

import dev.joist.job.InvalidJobException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Lists the files of one input. It also records the directories that it searched, so that it can
 * tell whether a new file would become part of the input.
 */
public final class Listing {
  private static final String ANY_DEPTH = "**";

  /** What hdfs dfs -put adds to a name until the file is whole. */
  private static final String COPYING = "._COPYING_";

  private final List<List<String>> include;
  private final List<List<String>> exclude;
  private final Map<Location, Found> files = new LinkedHashMap<>();
  private final Set<Watch> watches = new HashSet<>();
  private final ManagedTables managedTables = new ManagedTables();
  private final Set<String> hidden = new TreeSet<>();
  private final Map<Location, List<String>> directories = new HashMap<>();
  private final Map<String, Predicate<String>> globs = new HashMap<>();

  /**
   * The statuses that listings have already returned. In an object store, this saves one request
   * for each file.
   */
  private final Map<Location, Storage.Status> listed = new HashMap<>();

  /**
   * A file to read.
   *
   * @param name what to call it in messages
   * @param location where it is
   * @param status its kind and size
   */
  public record Found(String name, Location location, Storage.Status status) {}

  /**
   * A directory that was searched, and the rest of the glob to match below it. An empty glob
   * matches everything.
   */
  private record Watch(Location directory, List<String> glob) {}

  /**
   * Creates an empty listing, which accepts a file that matches any {@code include} glob, if there
   * are any, and no {@code exclude} glob. A glob with slashes is matched against the end of the
   * path.
   */
  public Listing(List<String> include, List<String> exclude) {
    this.include = include.stream().flatMap(glob -> Glob.paths(glob).stream()).toList();
    this.exclude = exclude.stream().flatMap(glob -> Glob.paths(glob).stream()).toList();
  }

  /** Returns whether the include and exclude globs allow a file. */
  public boolean takes(Location file) {
    return (include.isEmpty() || endsLikeAny(include, file)) && !endsLikeAny(exclude, file);
  }

  private boolean endsLikeAny(List<List<String>> paths, Location file) {
    return paths.stream().anyMatch(path -> !path.isEmpty() && endsLike(path, file));
  }

  private boolean endsLike(List<String> path, Location file) {
    int last = path.size() - 1;
    return last < 0
        || (fits(path.get(last), file.name()) && endsLike(path.subList(0, last), file.parent()));
  }

  /**
   * Returns the table that a path names, if its log can be read. A later {@link #add} repeats no
   * request.
   */
  public Optional<LoggedTable> findTable(String given, Location location) throws IOException {
    Storage.Status status = status(location);
    listed.put(location, status);
    Optional<LoggedTable.Kind> kind = Optional.empty();
    if (status.kind() == Storage.Kind.DIRECTORY) {
      list(location);
      kind = managedTables.ofFolder(location.canonical());
    } else if (status.kind() == Storage.Kind.FILE && ManagedTables.isIcebergMetadata(location)) {
      kind = Optional.of(LoggedTable.Kind.ICEBERG_METADATA);
    }
    return kind.isEmpty()
        ? Optional.empty()
        : Optional.of(new LoggedTable(kind.get(), given, location.canonical()));
  }

  /** Adds a file, a directory or a glob. A path that exists is never taken for a glob. */
  public void add(String given, Location location) throws IOException {
    int before = files.size();
    Storage.Status status = status(location);
    if (status.kind() != Storage.Kind.NOTHING) {
      listed.put(location, status);
      take(given, location, true, Set.of());
      if (status.kind() != Storage.Kind.DIRECTORY) {
        return;
      }
      managedTables.refuse(given, location.canonical());
    } else {
      addGlob(given, location);
    }
    for (Location file : files.keySet().stream().skip(before).toList()) {
      managedTables.refuse(given, file.parent());
    }
  }

  private void addGlob(String given, Location location) throws IOException {
    List<String> glob = new ArrayList<>();
    Location fixed = location;
    String name = given.replaceAll("/+$", "");
    while (!fixed.exists()) {
      glob.add(0, fixed.name());
      fixed = fixed.parent();
      name = name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }
    if (glob.stream().noneMatch(part -> part.matches("(?s).*[*?\\[{].*"))) {
      throw missing(given);
    }
    int matches = 0;
    for (List<String> path : Glob.paths(String.join("/", glob))) {
      matches +=
          expand(name.isEmpty() && given.startsWith("/") ? "/" : name, fixed, path, Set.of());
    }
    if (matches == 0) {
      throw new InvalidJobException("No file matches " + given + ". Check the pattern.");
    }
  }

  private static InvalidJobException missing(String name) {
    return new InvalidJobException(
        name
            + (isUndecodable(name)
                ? " has bytes in its name that are not text in this locale's encoding, so Java"
                    + " cannot open it. Rename it."
                : " does not exist. Check the path."));
  }

  private static boolean isUndecodable(String name) {
    return name.contains("\uFFFD");
  }

  /** Refuses an upload that would be read, now or once it has its final name. */
  private void checkNotUploading(String name, Location at) {
    if (at.name().endsWith(COPYING)
        && !endsLikeAny(exclude, at)
        && (takes(at) || takes(at.parent().child(finalName(at.name()))))) {
      throw new InvalidJobException(
          name + " is an upload that has not finished. Wait for it, or remove it if it failed.");
    }
  }

  private static String finalName(String name) {
    return name.endsWith(COPYING) ? name.substring(0, name.length() - COPYING.length()) : name;
  }

  /**
   * Adds the files below {@code at} that match the rest of a glob, and returns the number of
   * matches.
   */
  private int expand(String name, Location at, List<String> glob, Set<Location> above)
      throws IOException {
    if (glob.isEmpty()) {
      take(name, at, false, Set.of());
      return 1;
    }
    if (isUndecodable(at.name()) && !at.exists()) {
      throw missing(name);
    }
    if (status(at).kind() != Storage.Kind.DIRECTORY || above.contains(at.canonical())) {
      return 0;
    }
    watches.add(new Watch(at.canonical(), glob));
    String part = glob.get(0);
    List<String> rest = glob.subList(1, glob.size());
    boolean deep = part.equals(ANY_DEPTH);
    int matches = deep ? expand(name, at, rest, above) : 0;
    for (String child : list(at)) {
      if (rest.isEmpty() && child.endsWith(COPYING) && chooses(part, finalName(child))) {
        checkNotUploading(join(name, child), at.child(child));
      }
      if (chooses(part, child) && !(deep && rest.isEmpty())) {
        matches += expand(join(name, child), at.child(child), deep ? glob : rest, plus(above, at));
      } else if (isHidden(child)
          && fits(part, child)
          && (rest.isEmpty() || status(at.child(child)).kind() == Storage.Kind.DIRECTORY)) {
        noteHidden(join(name, child), at.child(child));
      }
    }
    return matches;
  }

  private void take(String name, Location at, boolean mustBeFinished, Set<Location> above)
      throws IOException {
    checkNotUploading(name, at);
    Storage.Status status = status(at);
    if (status.kind() == Storage.Kind.NOTHING) {
      throw missing(name);
    }
    if (status.kind() != Storage.Kind.DIRECTORY) {
      if (takes(at)) {
        files.putIfAbsent(at.parent().canonical().child(at.name()), new Found(name, at, status));
      }
    } else if (!above.contains(at.canonical())) {
      takeDirectory(name, at, mustBeFinished, plus(above, at));
    }
  }

  private void takeDirectory(String name, Location at, boolean mustBeFinished, Set<Location> above)
      throws IOException {
    watches.add(new Watch(at.canonical(), List.of()));
    List<String> children = list(at);
    if (mustBeFinished && children.contains("_temporary") && !children.contains("_SUCCESS")) {
      throw new InvalidJobException(
          name
              + " has _temporary and no _SUCCESS, so its writer has not finished. To read it"
              + " anyway, give the glob '"
              + join(name, "*")
              + "'.");
    }
    for (String child : children) {
      if (!isHidden(child)) {
        take(join(name, child), at.child(child), mustBeFinished, above);
      } else {
        noteHidden(join(name, child), at.child(child));
      }
    }
  }

  private void noteHidden(String name, Location at) throws IOException {
    if (HiddenNames.mayHideRows(at.name())
        && (takes(at) || status(at).kind() == Storage.Kind.DIRECTORY)) {
      hidden.add(name);
    }
  }

  private List<String> list(Location directory) throws IOException {
    List<String> children = directories.get(directory);
    if (children == null) {
      children = directory.isInObjectStore() ? listObjects(directory) : directory.list();
      directories.put(directory, children);
      managedTables.remember(directory.canonical(), children);
    }
    return children;
  }

  private List<String> listObjects(Location directory) throws IOException {
    Map<String, Storage.Status> entries = directory.storage().entries(directory.path());
    entries.forEach((name, status) -> listed.put(directory.child(name), status));
    return List.copyOf(entries.keySet());
  }

  private Storage.Status status(Location at) throws IOException {
    Storage.Status known = listed.get(at);
    return known == null ? at.storage().status(at.path()) : known;
  }

  private static Set<Location> plus(Set<Location> above, Location directory) throws IOException {
    Set<Location> all = new HashSet<>(above);
    all.add(directory.canonical());
    return all;
  }

  private static String join(String directory, String name) {
    return directory.isEmpty() || directory.endsWith("/")
        ? directory + name
        : directory + "/" + name;
  }

  private boolean chooses(String glob, String name) {
    return glob.equals(name) || ((!isHidden(name) || isHidden(glob)) && fits(glob, name));
  }

  private boolean fits(String glob, String name) {
    return globs.computeIfAbsent(glob, Glob::compile).test(name);
  }

  public List<Found> files() {
    return List.copyOf(files.values());
  }

  /**
   * Returns the files and folders that were skipped for a hidden name, although they may hold rows.
   */
  public List<String> hidden() {
    return List.copyOf(hidden);
  }

  /** Whether a file at this canonical location would be read, were the input listed again. */
  public boolean wouldRead(Location file) {
    return takes(file)
        && watches.stream()
            .anyMatch(
                watch -> {
                  List<String> names = file.below(watch.directory());
                  return names != null && leadsTo(watch.glob(), names);
                });
  }

  private boolean leadsTo(List<String> glob, List<String> names) {
    if (glob.isEmpty()) {
      return names.stream().noneMatch(HiddenNames::isHidden);
    }
    boolean deep = glob.get(0).equals(ANY_DEPTH);
    List<String> rest = glob.subList(1, glob.size());
    return (deep && leadsTo(rest, names))
        || (!names.isEmpty()
            && chooses(glob.get(0), names.get(0))
            && leadsTo(deep ? glob : rest, names.subList(1, names.size())));
  }
}
