package dev.joist.kernel.similar;

/** Tells "Depot 12" from "Depot 13", which look nearly the same and are nearly never one thing. */
final class NumberConflict {
  private NumberConflict() {}

  /** Returns whether neither text has all the numbers of the other, in their order. */
  static boolean exists(Text one, Text other) {
    return !hasAll(one, other) && !hasAll(other, one);
  }

  /** Returns whether a text has all the numbers of another, in their order. */
  private static boolean hasAll(Text text, Text other) {
    int word = 0;
    for (int wanted = 0; wanted < other.words(); wanted++) {
      if (other.isNumber(wanted)) {
        while (word < text.words() && !text.isEqual(word, other, wanted)) {
          word++;
        }
        if (word++ >= text.words()) {
          return false;
        }
      }
    }
    return true;
  }
}
