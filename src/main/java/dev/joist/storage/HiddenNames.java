package dev.joist.storage;

import java.util.regex.Pattern;

/** The names that a directory, a glob or an archive leaves out, as Hadoop and Spark do. */
public final class HiddenNames {
  /** What writers, file managers and editors leave beside data, and nobody expects to be read. */
  private static final Pattern MARKER =
      Pattern.compile(
          "(?s)_(SUCCESS.*|(started|committed)_\\w+|(common_)?metadata|temporary|logs|_MACOSX)"
              + "|\\.(.*\\.(crc|sw[op])|DS_Store|_.*|~lock\\..*|joist-.*|git.*|keep|ipynb_checkpoints"
              + "|(spark|hive)-staging.*|Trash.*)");

  private HiddenNames() {}

  /** Returns whether a name is left out. A partition such as {@code _source=a} is not. */
  public static boolean isHidden(String name) {
    return name.startsWith(".") || (name.startsWith("_") && name.indexOf('=') < 0);
  }

  /** Returns whether a name is left out although it may hold rows, so that users should be told. */
  public static boolean mayHideRows(String name) {
    return isHidden(name) && !MARKER.matcher(name).matches();
  }
}
