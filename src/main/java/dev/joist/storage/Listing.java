package dev.joist.storage;

import dev.joist.job.InvalidJobException;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;

/** The files of one input, and the places where a new file would become one of them. */
public final class Listing {
  private static final String ANY_DEPTH = "**";

  private final Predicate<String> takesName;
  private final Map<Location, Found> files = new LinkedHashMap<>();
  private final Set<Watch> watches = new HashSet<>();
  private final Map<String, Predicate<String>> globs = new HashMap<>();

  /**
   * A file to read.
   *
   * @param name what to call it in messages
   * @param location where it is
   * @param status its kind and size
   */
  public record Found(String name, Location location, Store.Status status) {}

  /** A directory, and the rest of the glob that chooses in it; with none, all is read. */
  private record Watch(Location directory, List<String> glob) {}

  /** An empty listing, which takes files whose names fit one of some globs and none of others. */
  public Listing(List<String> include, List<String> exclude) {
    takesName =
        name ->
            (include.isEmpty() || include.stream().anyMatch(glob -> fits(glob, name)))
                && exclude.stream().noneMatch(glob -> fits(glob, name));
  }

  /** Adds a file, a directory or a glob. A path that exists is never taken for a glob. */
  public void add(String given, Location location) throws IOException {
    if (location.exists()) {
      take(given, location, true, Set.of());
      return;
    }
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
    if (expand(name.isEmpty() && given.startsWith("/") ? "/" : name, fixed, glob, Set.of()) == 0) {
      throw new InvalidJobException("No file matches " + given + ". Check the pattern.");
    }
  }

  private static InvalidJobException missing(String name) {
    return new InvalidJobException(name + " does not exist. Check the path.");
  }

  /** Gives the number of matches. */
  private int expand(String name, Location at, List<String> glob, Set<Location> above)
      throws IOException {
    if (glob.isEmpty()) {
      take(name, at, false, Set.of());
      return 1;
    }
    if (at.kind() != Store.Kind.DIRECTORY || above.contains(at.canonical())) {
      return 0;
    }
    watches.add(new Watch(at.canonical(), glob));
    String part = glob.get(0);
    List<String> rest = glob.subList(1, glob.size());
    boolean deep = part.equals(ANY_DEPTH);
    int matches = deep ? expand(name, at, rest, above) : 0;
    for (String child : at.list()) {
      if (chooses(part, child) && !(deep && rest.isEmpty())) {
        matches += expand(join(name, child), at.child(child), deep ? glob : rest, plus(above, at));
      }
    }
    return matches;
  }

  private void take(String name, Location at, boolean mustBeFinished, Set<Location> above)
      throws IOException {
    Store.Status status = at.store().status(at.path());
    if (status.kind() == Store.Kind.NOTHING) {
      throw missing(name);
    }
    if (status.kind() != Store.Kind.DIRECTORY) {
      if (takesName.test(at.name())) {
        files.putIfAbsent(at.parent().canonical().child(at.name()), new Found(name, at, status));
      }
    } else if (!above.contains(at.canonical())) {
      takeDirectory(name, at, mustBeFinished, plus(above, at));
    }
  }

  private void takeDirectory(String name, Location at, boolean mustBeFinished, Set<Location> above)
      throws IOException {
    watches.add(new Watch(at.canonical(), List.of()));
    List<String> children = at.list();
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
      }
    }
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

  private static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }

  private boolean chooses(String glob, String name) {
    return glob.equals(name) || ((!isHidden(name) || isHidden(glob)) && fits(glob, name));
  }

  private boolean fits(String glob, String name) {
    return globs.computeIfAbsent(glob, Listing::compile).test(name);
  }

  private static Predicate<String> compile(String glob) {
    try {
      PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + glob);
      return name -> matcher.matches(Path.of(name));
    } catch (PatternSyntaxException malformed) {
      throw new InvalidJobException(glob + " is no file and no valid glob. Check its brackets.");
    }
  }

  public List<Found> files() {
    return List.copyOf(files.values());
  }

  /** Whether a file at this canonical location would be read, were the input listed again. */
  public boolean wouldRead(Location file) {
    return takesName.test(file.name())
        && watches.stream()
            .anyMatch(
                watch -> {
                  List<String> names = file.below(watch.directory());
                  return names != null && leadsTo(watch.glob(), names);
                });
  }

  private boolean leadsTo(List<String> glob, List<String> names) {
    if (glob.isEmpty()) {
      return names.stream().noneMatch(Listing::isHidden);
    }
    boolean deep = glob.get(0).equals(ANY_DEPTH);
    List<String> rest = glob.subList(1, glob.size());
    return (deep && leadsTo(rest, names))
        || (!names.isEmpty()
            && chooses(glob.get(0), names.get(0))
            && leadsTo(deep ? glob : rest, names.subList(1, names.size())));
  }
}
