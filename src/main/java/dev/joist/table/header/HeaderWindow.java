package dev.joist.table.header;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * The last rows that were read, as many as a header has. It slides down the top of a file until its
 * names hold the keys. The rows that leave it are titles.
 *
 * @param <T> what a format needs to know of a row, such as its line
 */
public final class HeaderWindow<T> {
  private final int height;
  private final Deque<List<String>> rows = new ArrayDeque<>();
  private final Deque<T> places = new ArrayDeque<>();
  private int titles;
  private int widestTitle;
  private int blank;

  /**
   * Rows that could be the header.
   *
   * @param rows their texts
   * @param names the names that they would give
   * @param places what the format knows of each
   * @param titles the rows above them, less the blank ones
   * @param widestTitle the most values that any of those has, not counting empty ones
   * @param blank the blank rows above them
   * @param <T> what a format needs to know of a row
   */
  public record Candidate<T>(
      HeaderRows rows, List<String> names, List<T> places, int titles, int widestTitle, int blank) {
    public T first() {
      return places.get(0);
    }

    public T last() {
      return places.get(places.size() - 1);
    }

    /** Returns how many of its names are not empty. */
    public int filled() {
      return HeaderRows.filled(names).size();
    }

    /** Returns whether a row above it is too wide to be taken for a title. */
    public boolean isUnderWideRow() {
      return titles > 0 && widestTitle >= rows.widest().size();
    }
  }

  public HeaderWindow(int height) {
    this.height = height;
  }

  /**
   * Takes the next row, which has no texts if it is blank. A header may hold a blank row, but does
   * not begin with one.
   *
   * @return the rows that end with it, if they are enough
   */
  public Optional<Candidate<T>> add(List<String> texts, T place) {
    rows.add(texts);
    places.add(place);
    while (rows.size() > height || (!rows.isEmpty() && rows.element().isEmpty())) {
      List<String> passed = rows.remove();
      places.remove();
      blank += passed.isEmpty() ? 1 : 0;
      titles += passed.isEmpty() ? 0 : 1;
      widestTitle = Math.max(widestTitle, HeaderRows.filled(passed).size());
    }
    if (rows.size() < height) {
      return Optional.empty();
    }
    HeaderRows header = new HeaderRows(List.copyOf(rows));
    return Optional.of(
        new Candidate<>(header, header.names(), List.copyOf(places), titles, widestTitle, blank));
  }

  /** Counts blank lines that are no part of a header, wherever they stand. */
  public void countBlank() {
    blank++;
  }

  /** Returns whether it has had no row but blank ones. */
  public boolean isUnused() {
    return rows.isEmpty() && titles == 0;
  }

  /** Returns whether it holds rows that begin a header with the next one. */
  public boolean isPartFilled() {
    return rows.stream().skip(rows.size() == height ? 1 : 0).anyMatch(row -> !row.isEmpty());
  }
}
