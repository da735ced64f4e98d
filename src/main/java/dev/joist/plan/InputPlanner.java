package dev.joist.plan;

import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.kernel.Dates;
import dev.joist.storage.DamagedArchiveException;
import dev.joist.storage.Listing;
import dev.joist.text.ColumnNames;
import dev.joist.text.DelimiterFinder;
import dev.joist.text.FileTop;
import dev.joist.text.HeaderFinder;
import dev.joist.text.Shape;
import dev.joist.text.UnreadableTextException;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the top of each file of one input, and checks that they make one table. */
final class InputPlanner {
  private static final Pattern VALUE_FOLDER = Pattern.compile("(?:^|/)([^/=]+=[^/]*)/");

  private final Input input;
  private final List<String> keys;
  private final int longestRecord;
  private final Gauge gauge = new Gauge();
  private final List<FilePlan> files = new ArrayList<>();
  private final List<String> titled = new ArrayList<>();
  private @Nullable Shape first;
  private long titles;
  private long blank;

  InputPlanner(Input input, List<String> keys, int longestRecord) {
    this.input = input;
    this.keys = keys;
    this.longestRecord = longestRecord;
  }

  InputPlan plan(Sources sources, int number) throws IOException {
    checkOptions();
    List<Listing.Found> found = sources.files(number);
    for (Listing.Found listed : found) {
      Listing.Found file = sources.readable(listed);
      try {
        add(
            TextFile.of(file.name(), file.location(), file.status().size(), input.encoding()),
            sources.elsewhere(number, listed));
      } catch (DamagedArchiveException damaged) {
        throw new BadDataException(damaged.describe(file.name()));
      } catch (UnreadableTextException unreadable) {
        throw new BadDataException(unreadable.describe(file.name()));
      }
    }
    if (first == null && input.columns().isEmpty()) {
      throw new BadDataException(
          found.get(0).name()
              + (input.skip() > 0 ? " has no rows after the skipped lines" : " has no rows")
              + (input.header() ? ", not even a header" : "")
              + ". To join it as an empty table, name its columns with --columns.");
    }
    long bytes = files.stream().mapToLong(FilePlan::textBytes).sum();
    return new InputPlan(
        input,
        List.copyOf(files),
        first == null ? input.columns() : first.names(),
        blank,
        notes(found),
        bytes,
        gauge.isExact(),
        gauge.rows(bytes));
  }

  private void checkOptions() {
    String delimiter = input.delimiter();
    Character quote = input.quote();
    if (quote != null
        && (delimiter == null ? ",;|" : delimiter.replace(Input.WHITESPACE, "")).indexOf(quote)
            >= 0) {
      throw new InvalidJobException(
          "The quote of input "
              + input.name()
              + " could also be part of its delimiter. Change --delimiter or --quote.");
    }
    String pattern = input.dateFormat();
    try {
      if (pattern != null) {
        Dates.check(pattern);
      }
    } catch (IllegalArgumentException | DateTimeException malformed) {
      throw new InvalidJobException(
          "--date-format %s is no date pattern: %s. An example is dd/MM/yyyy."
              .formatted(pattern, malformed.getMessage()));
    }
  }

  private void add(TextFile text, List<FieldCounts> elsewhere) throws IOException {
    FileTop top = new FileTop(text.name(), () -> text.open(0, read -> {}), input, longestRecord);
    if (top.isEmpty()) {
      blank += top.blankLines();
      return;
    }
    Shape shape = shape(top, text);
    if (shape.names().isEmpty()) {
      throw new BadDataException(
          text.name()
              + " has no row with the number of fields that --field-count asks for. Change that,"
              + " or name the columns with --columns.");
    }
    first = first == null ? shape : first;
    blank += shape.blank();
    if (shape.titles() > 0) {
      titles += shape.titles();
      titled.add(text.name());
    }
    files.add(
        new FilePlan(
            text,
            shape.dialect(),
            shape.data(),
            places(first.names(), shape.names(), text),
            input.header(),
            input.pad(),
            FieldCounts.of(input),
            elsewhere,
            gauge.textBytes(text)));
  }

  private Shape shape(FileTop top, TextFile text) throws IOException {
    if (!input.header()) {
      return new DelimiterFinder(top, keys).find(first);
    }
    try {
      return new HeaderFinder(top, keys).find();
    } catch (InvalidJobException noKeys) {
      if (first == null) {
        throw noKeys;
      }
      throw new BadDataException(
          text.name() + " does not fit " + files.get(0).text().name() + ". " + noKeys.getMessage());
    }
  }

  private List<Integer> places(List<String> names, List<String> own, TextFile text) {
    Map<String, Deque<Integer>> byName = new HashMap<>();
    for (int place = 0; place < own.size(); place++) {
      byName.computeIfAbsent(own.get(place), name -> new ArrayDeque<>()).add(place);
    }
    List<Integer> places = new ArrayList<>();
    for (String name : names) {
      Deque<Integer> left = byName.get(name);
      if (left == null || left.isEmpty() || own.size() != names.size()) {
        throw new BadDataException(
            ("%s has the columns %s, but %s has %s. The files of one input need the same names:"
                    + " choose among them with a glob.")
                .formatted(
                    text.name(),
                    ColumnNames.list(own),
                    files.get(0).text().name(),
                    ColumnNames.list(names)));
      }
      places.add(left.remove());
    }
    // Thousands of parts usually agree, and then share one list.
    return !files.isEmpty() && files.get(0).places().equals(places)
        ? files.get(0).places()
        : places;
  }

  private List<String> notes(List<Listing.Found> found) {
    List<String> notes = new ArrayList<>();
    if (titles > 0) {
      notes.add(
          Phrases.count(titles, "title row")
              + " above the header skipped, in "
              + (titled.size() == 1 ? titled.get(0) : Phrases.count(titled.size(), "file"))
              + ".");
    }
    found.stream()
        .filter(file -> !input.paths().contains(file.name()))
        .map(file -> VALUE_FOLDER.matcher(file.name()))
        .filter(Matcher::find)
        .findFirst()
        .ifPresent(
            folder ->
                notes.add(
                    "the values in folder names such as " + folder.group(1) + " are not columns."));
    return notes;
  }
}
