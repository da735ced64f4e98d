package dev.joist.kernel.join;

import dev.joist.kernel.key.KeyVariants;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.stats.KeyProfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * For each form of an unmatched left key, the first right row that has the same form under each
 * variant.
 */
final class VariantMatches {
  private final KeyCounter forms;

  /** Those of a form's right rows that each brought a variant which the earlier ones lack. */
  private final Map<Integer, List<Match>> matches = new HashMap<>();

  @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
  private record Match(long variants, byte[] label) {}

  VariantMatches(KeyCounter forms) {
    this.forms = forms;
  }

  void addRight(Row right, long hash) {
    int form = forms.find(right, hash);
    if (form != KeyCounter.NOT_FOUND) {
      List<Match> known = matches.computeIfAbsent(form, absent -> new ArrayList<>(1));
      long fresh = KeyVariants.of(right);
      for (Match match : known) {
        fresh &= ~match.variants();
      }
      if (fresh != 0) {
        known.add(new Match(fresh, right.label()));
      }
    }
  }

  /**
   * Counts the matches that one form of a left key would gain. A row has one form under each
   * variant, so no variant counts it twice.
   */
  void countLeft(Row left, long hash, KeyProfile profile) {
    for (Match match : matches.getOrDefault(forms.find(left, hash), List.of())) {
      long variants = match.variants() & KeyVariants.of(left);
      if (variants != 0) {
        profile.gain(variants, left.label(), match.label());
      }
    }
  }
}
