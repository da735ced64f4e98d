package dev.joist.kernel.similar;

import dev.joist.job.BadDataException;
import dev.joist.kernel.row.Row;
import dev.joist.report.Key;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Finds the candidates of left rows. It reads the lists of a row's rarest terms, takes the cosine
 * of the entries that are on most of them, and keeps the best by that. For one thread.
 */
final class CandidateFinder {

  private static final Comparator<Shortlist.Hit> NEAREST_FIRST =
      (one, other) ->
          one.cosine != other.cosine
              ? Float.compare(other.cosine, one.cosine)
              : Long.compare(one.identity, other.identity);

  private final Table right;
  private final TermCounts counts;
  private final Breadth breadth;
  private final Shards shards;
  private final Conditions conditions;
  private final Terms own;
  private final Terms others;
  private final Row cursor;
  private final Values values;
  private long[] rarestFirst = new long[0];
  private float[] overlaps = new float[0];
  private int[] touched = new int[0];

  CandidateFinder(Table right, TermCounts counts, Shards shards, Conditions conditions) {
    this.right = right;
    this.counts = counts;
    breadth = counts.breadth();
    this.shards = shards;
    this.conditions = conditions;
    own = counts.newTerms();
    others = counts.newTerms();
    cursor = right.layout().newRow();
    values = right.newValues();
  }

  /** Fills in the candidates of some rows. Each shard is loaded at most twice for them all. */
  void find(List<Inquiry> inquiries) throws IOException {
    for (int number = 0; number < shards.count() && !inquiries.isEmpty(); number++) {
      Shard shard = shards.loader().apply(number);
      for (Inquiry inquiry : inquiries) {
        search(inquiry, shard, number);
      }
    }
    List<List<Shortlist.Hit>> chosen = inquiries.stream().map(this::choose).toList();
    List<Candidate[]> fetched = chosen.stream().map(hits -> new Candidate[hits.size()]).toList();
    for (int number = 0; number < shards.count() && !inquiries.isEmpty(); number++) {
      Shard shard = shards.loader().apply(number);
      for (int i = 0; i < inquiries.size(); i++) {
        for (int place = 0; place < chosen.get(i).size(); place++) {
          if (chosen.get(i).get(place).shard == number) {
            fetched.get(i)[place] = fetch(inquiries.get(i), shard, chosen.get(i).get(place));
          }
        }
      }
    }
    for (int i = 0; i < inquiries.size(); i++) {
      Collections.addAll(inquiries.get(i).candidates, fetched.get(i));
    }
  }

  private void search(Inquiry inquiry, Shard shard, int number) {
    if (lookUp(inquiry, inquiry.values.hash(), shard, number)) {
      inquiry.isSettled = inquiry.ruling.isEmpty() && inquiry.isProvedBy(inquiry.values);
    }
    for (List<String> forced : inquiry.ruling.forced()) {
      lookUp(inquiry, Values.hash(forced), shard, number);
    }
    if (inquiry.isSettled) {
      return;
    }
    shortlist(inquiry, shard, number);
    float norm = counts.norm(own.ofGrams(inquiry.values));
    takeCosines(inquiry.named, norm, shard, number);
    takeCosines(inquiry.shortlist.hits(), norm, shard, number);
  }

  private void takeCosines(List<Shortlist.Hit> hits, float norm, Shard shard, int number) {
    for (Shortlist.Hit hit : hits) {
      if (hit.shard == number) {
        right.read(shard.read(shard.firstRow(hit.entry), cursor), values);
        hit.cosine = Math.min(1, product(others.ofGrams(values)) / (norm * shard.norm(hit.entry)));
      }
    }
  }

  /** Returns whether the shard has a row of these values that may match. */
  private boolean lookUp(Inquiry inquiry, long hash, Shard shard, int number) {
    long identity = Table.identity(right.keyHash(inquiry.row), hash);
    int entry = shard.find(identity);
    if (entry == Shard.NONE || !mayMatch(inquiry, shard, entry)) {
      return false;
    }
    Shortlist.Hit hit = new Shortlist.Hit(number, entry, identity, 0);
    hit.cosine = 1;
    inquiry.named.add(hit);
    return true;
  }

  /** Lists the entries that share most with the row. All shards spend the same global counts. */
  private void shortlist(Inquiry inquiry, Shard shard, int number) {
    if (overlaps.length < shard.entries()) {
      overlaps = new float[shard.entries()];
      touched = new int[shard.entries() + 1];
    }
    Terms terms = counts.ofIndex(inquiry.values, right.keyHash(inquiry.row), own);
    rarestFirst = rarestFirst.length < terms.size() ? new long[terms.size()] : rarestFirst;
    for (int place = 0; place < terms.size(); place++) {
      rarestFirst[place] =
          (long) counts.onRight(terms.get(place)) << Integer.SIZE | terms.get(place);
    }
    Arrays.sort(rarestFirst, 0, terms.size());
    int count = 0;
    float weight = 0;
    for (int place = 0, read = 0, lists = 0;
        place < terms.size() && read < breadth.places() && lists < breadth.lists();
        place++) {
      int term = (int) rarestFirst[place];
      if (counts.onRight(term) > breadth.longestList()) {
        break;
      }
      float square = counts.weight(term) * counts.weight(term);
      read += counts.onRight(term);
      lists += Integer.signum(counts.onRight(term));
      weight += counts.onRight(term) == 0 ? 0 : square;
      count =
          addList(shard.lists(), shard.listStart(term), shard.listStart(term + 1), square, count);
    }
    offer(inquiry, shard, number, keepStrong(count, breadth.leastOfRow() * weight));
  }

  private int addList(int[] lists, int from, int to, float weight, int touchedBefore) {
    int count = touchedBefore;
    for (int at = from; at < to; at++) {
      int entry = lists[at];
      float before = overlaps[entry];
      touched[count] = entry;
      // Counts an entry whose overlap was zero, with no branch.
      count += (Float.floatToRawIntBits(before) - 1) >>> 31;
      overlaps[entry] = before + weight;
    }
    return count;
  }

  /** Keeps the touched entries that have at least this overlap, and returns how many. */
  private int keepStrong(int count, float least) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int entry = touched[i];
      if (overlaps[entry] >= least) {
        touched[kept++] = entry;
      } else {
        overlaps[entry] = 0;
      }
    }
    return kept;
  }

  private void offer(Inquiry inquiry, Shard shard, int number, int count) {
    // The best goes first, which raises the floor above most of the others at once.
    for (int i = 0; i < count; i++) {
      int entry = touched[i];
      overlaps[entry] /= shard.norm(entry);
      if (overlaps[entry] > overlaps[touched[0]]) {
        touched[i] = touched[0];
        touched[0] = entry;
      }
    }
    for (int i = 0; i < count; i++) {
      int entry = touched[i];
      float overlap = overlaps[entry];
      overlaps[entry] = 0;
      if (overlap >= inquiry.shortlist.floor() && mayMatch(inquiry, shard, entry)) {
        inquiry.shortlist.offer(
            new Shortlist.Hit(number, entry, shard.identity(entry), overlap), breadth);
      }
    }
  }

  private float product(Terms theirs) {
    float sum = 0;
    for (int place = 0; place < theirs.size(); place++) {
      int term = theirs.get(place);
      sum += own.find(term) < 0 ? 0 : counts.weight(term) * counts.weight(term);
    }
    return sum;
  }

  private boolean mayMatch(Inquiry inquiry, Shard shard, int entry) {

    if (!right.hasKey() && conditions.areNone()) {
      return true;
    }
    // The terms of different keys may have one hash.
    shard.read(shard.firstRow(entry), cursor);
    if (right.hasKey() && !inquiry.row.hasKeyOf(cursor.bytes(), cursor.start())) {
      return false;
    }
    if (!conditions.areNone() && shard.rows(entry) > Conditions.MAX_EQUAL_ROWS) {
      throw new BadDataException(
          "--like with --near or --and would test %s that all have %s, more than the limit of %s. Add a column to --on, or match the names by themselves first."
              .formatted(
                  Phrases.count(shard.rows(entry), "right row"),
                  new Key(right.read(cursor, values).written()),
                  Phrases.number(Conditions.MAX_EQUAL_ROWS)));
    }
    return nextPassing(inquiry, shard, shard.firstRow(entry)) != Shard.NONE;
  }

  /** Returns the first row of an entry, from one on, for which the conditions hold. */
  private int nextPassing(Inquiry inquiry, Shard shard, int from) {
    int row = from;
    while (row != Shard.NONE && !conditions.hold(inquiry.row, shard.read(row, cursor))) {
      row = shard.nextRow(row);
    }
    return row;
  }

  private List<Shortlist.Hit> choose(Inquiry inquiry) {
    if (inquiry.isSettled) {
      return inquiry.named;
    }
    List<Shortlist.Hit> hits = new ArrayList<>(inquiry.shortlist.hits());
    hits.sort(NEAREST_FIRST);
    while (hits.size() > breadth.candidates()
        || (!hits.isEmpty()
            && hits.get(hits.size() - 1).cosine < breadth.leastCosine() * hits.get(0).cosine)) {
      hits.remove(hits.size() - 1);
    }
    for (Shortlist.Hit named : inquiry.named) {
      hits.removeIf(hit -> hit.identity == named.identity);
      hits.add(named);
      hits.sort(NEAREST_FIRST);
    }
    return hits;
  }

  /** Takes an entry's first row, unless a decision spells another exactly. */
  private Candidate fetch(Inquiry inquiry, Shard shard, Shortlist.Hit hit) {
    int first = nextPassing(inquiry, shard, shard.firstRow(hit.entry));
    int second = nextPassing(inquiry, shard, shard.nextRow(first));
    for (int row = inquiry.ruling.forced().isEmpty() ? Shard.NONE : first;
        row != Shard.NONE;
        row = nextPassing(inquiry, shard, shard.nextRow(row))) {
      if (inquiry.ruling.forced().contains(right.read(shard.read(row, cursor), values).written())) {
        second = row == first ? second : first;
        first = row;
        break;
      }
    }
    if (inquiry.ruling.takesTwin() && second != Shard.NONE) {
      int passedOver = first;
      first = second;
      second = passedOver;
    }
    byte[] copy = shard.read(first, cursor).copy();
    return new Candidate(
        shard.number(first),
        copy,
        second == Shard.NONE ? null : shard.read(second, cursor).copy(),
        right.read(right.rowOf(copy), right.newValues()),
        hit.cosine);
  }
}
