package dev.joist.kernel.link;

import java.util.Locale;
import java.util.regex.Pattern;

/** Says whether the names of two columns suggest that they hold the same thing. */
final class NameHint {
  /** Any table may call its own row number so. */
  private static final Pattern GENERIC =
      Pattern.compile("(row|line|record)?(id|no|nr|num|number|index|idx|key|pk)?|unnamed0|\\d+");

  private NameHint() {}

  static boolean agree(LinkSide left, LinkSide right, Overlap overlap) {
    String one = bare(overlap.left().name);
    String other = bare(overlap.right().name);
    return (one.equals(other) && !GENERIC.matcher(one).matches())
        || refersTo(one, right, other)
        || refersTo(other, left, one);
  }

  /** As customer_id does to the id of customers. */
  private static boolean refersTo(String name, LinkSide table, String itsColumn) {
    String thing = bare(table.stem()).replaceFirst("(ies|es|s)$", "");
    return thing.length() > 2
        && name.contains(thing)
        && (GENERIC.matcher(itsColumn).matches() || itsColumn.contains(thing));
  }

  private static String bare(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }
}
